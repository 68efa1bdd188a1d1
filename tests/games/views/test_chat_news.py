"""What lights the dot on the Chat button, and what gets a bubble."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import signals
from accounts.services import blocks
from games.models import ChatMessage
from games.services import chat, guests, tables
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed
from tests.support.tables import in_play, waiting_room


@pytest.fixture
def table(host, guest):
    return in_play(host, guest, spectators=True)


def say(table, user, text="Tea?"):
    return chat.say(table_id=table.pk, user=user, text=text)


def news(table, user):
    """Each time as another device."""
    answer = client_of(user).get(url("table-chat-news", table)).json()
    return answer["unread"], [(line["seat"], line["text"]) for line in answer["said"]]


def mark(table, user, through):
    return client_of(user).post(url("table-chat-news", table), {"read": through}).json()["unread"]


def test_a_message_is_new_to_everyone_but_its_speaker(table, host, guest):
    say(table, guest, "Try https://example.org/a/long/way")

    assert news(table, host) == (1, [(1, "Try example.org")])
    assert news(table, guest) == (0, [(1, "Try example.org")])


@pytest.mark.parametrize(
    "silence",
    [
        lambda reader, message: chat.mute(by=reader, muted=message.user),
        lambda reader, message: blocks.block(by=reader, blocked=message.user),
        lambda reader, message: chat.hide(message=message),
    ],
    ids=["muted", "blocked", "hidden"],
)
def test_what_one_cannot_read_has_no_dot_and_no_bubble(table, host, guest, silence):
    silence(host, say(table, guest))

    assert news(table, host) == (0, [])


def test_a_rename_and_a_pinned_call_are_not_messages(table, host, guest):
    signals.renamed.send(None, user=host)
    chat.pin_call(table_id=table.pk, user=host, link="https://call.example/1")

    assert news(table, guest) == (0, [])


def test_an_old_message_is_still_unread_but_has_no_bubble(table, host, guest):
    say(table, guest)
    ChatMessage.objects.update(sent_at=timezone.now() - timedelta(minutes=1))

    assert news(table, host) == (1, [])


def test_a_mark_goes_neither_back_nor_past_what_has_been_said(table, host, guest):
    first, second = say(table, guest), say(table, guest)

    assert [mark(table, host, it) for it in ("junk", first.pk, second.pk, first.pk)] == [2, 1, 0, 0]
    mark(table, host, 10**17)
    say(table, guest)
    assert news(table, host)[0] == 1


def test_what_was_read_in_the_waiting_room_is_not_new_in_the_game(host, guest):
    table = waiting_room(host, guest)
    say(table, guest)
    room = parsed(client_of(host).get(url("table", table)).text)
    mark(table, host, room.select_one("#panel-chat")["data-newest"])

    tables.start(table_id=table.pk, user=host)

    assert news(table, host)[0] == 0


def test_a_spectator_gets_no_word_of_it(table, guest, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    say(table, guest, "Turnips")

    assert client_of(outsider).get(url("table-chat-news", table)).status_code == 404
    assert "Turnips" not in client_of(outsider).get(url("table", table)).text
