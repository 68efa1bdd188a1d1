import pytest

from games.models import ChatMessage, Mute
from games.services import chat, moderator_actions
from tests.games.views.pages import client_of, queries, read, tap, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, waiting_room


@pytest.fixture
def table(host, guest):
    return in_play(host, guest)


def test_a_message_stays_text_and_only_another_players_can_be_reported(table, host, guest):
    own = tap(host, "table-chat", table, text="<b>Hi</b> & {{ 7 }}").text
    theirs = client_of(guest).get(url("table-chat", table)).text

    report = url("report-message", ChatMessage.objects.get())
    assert "<b>Hi</b> & {{ 7 }}" in parsed(theirs).text
    assert report in theirs
    assert report not in own


def test_the_waiting_room_has_the_chat_too(host, guest):
    table = waiting_room(host, guest)

    tap(host, "table-chat", table, text="Kettle is on")

    assert "Kettle is on" in read(guest, "table", table)


def test_without_htmx_a_reload_does_not_say_it_again(table, host):
    response = client_of(host).post(url("table-chat", table), {"text": "Hello!"})

    assert response.url == url("table-chat", table)


def test_a_refusal_says_why_and_keeps_the_text(table, host):
    page = client_of(host).post(url("table-chat", table), {"text": "x" * 501})

    assert "That message has 501 characters" in words(page)
    assert parsed(page.text).find(value="x" * 501)


def test_talking_too_fast_is_refused_in_words(table, host, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"chat": (1, 60, "messages")}

    tap(host, "table-chat", table, text="One")

    assert "Too many messages" in words(tap(host, "table-chat", table, text="Two"))
    assert ChatMessage.objects.count() == 1


def test_muting_hides_a_players_lines_until_they_are_unmuted(table, host, guest):
    chat.say(table_id=table.pk, user=guest, text="Hurry up")

    for _ in range(2):
        page = words(tap(host, "table-chat", table, mute=guest.pk))
        assert "You have muted Guest" in page
        assert "Hurry up" not in page

    assert "Hurry up" in words(tap(host, "table-chat", table, unmute=guest.pk))


def test_muting_names_no_stranger(table, host, outsider):
    for asked in (outsider.pk, "junk", 10**30):
        assert "not at this table" in words(tap(host, "table-chat", table, mute=asked))

    assert not Mute.objects.exists()


def test_a_closed_table_has_no_box_to_type_in(table, host):
    moderator_actions.close(table_id=table.pk, reason="Spam.")

    assert "chat-text" not in client_of(host).get(url("table-chat", table)).text


def test_a_long_chat_takes_no_more_queries_than_an_empty_one(table, host, guest):
    client = client_of(host)
    client.get("/")
    empty = queries(client, url("table-chat", table))
    for user in (host, guest) * 5:
        chat.say(table_id=table.pk, user=user, text="Hello!")

    assert queries(client, url("table-chat", table)) == empty


def test_a_link_can_be_tapped_and_shows_where_it_leads(table, host):
    page = tap(host, "table-chat", table, text="See <https://example.org/?a=1&b=2>, javascript:x")

    said = parsed(page.text).select_one("#chat-lines li span")
    (link,) = said.select("a")
    assert said.get_text().strip() == "See <example.org/?a=1&b=2>, javascript:x"
    assert link["href"] == "https://example.org/?a=1&b=2"
    assert "noreferrer" in link["rel"]


def test_a_chat_whose_writers_are_all_muted_is_not_called_empty(table, host, guest):
    def says_so():
        return bool(parsed(client_of(host).get(url("table-chat", table)).text).select("#all-muted"))

    chat.mute(by=host, muted=guest)
    assert not says_so()
    chat.say(table_id=table.pk, user=guest, text="Hello")
    assert says_so()
