"""Wherever a player is on the site, they are told of a table that waits for them."""

import html
import re

from games.selectors import presence
from games.services import absence, last_round, rematches, tables
from tests.games.views.pages import client_of, read, url, words
from tests.support.lessons import begin
from tests.support.tables import in_play, play_game, play_move, waiting_room


def told(user, **query):
    return read(user, "tables-waiting", **query)


def told_on(user, *page):
    client = client_of(user)
    asks = re.search(r'id="waiting-tables".*?data-url="(.*?)"', client.get(url(*page)).text)
    return words(client.get(html.unescape(asks[1])))


def test_a_learner_is_not_called_back_to_the_room_until_it_starts(host, guest):
    room, lesson = waiting_room(host, guest), begin(guest, "castelino")
    presence.renew([(room.pk, host.pk)])
    pages = [("learn", "castelino"), ("table", lesson)]

    assert "waiting to start" in told_on(guest, "rules", "castelino")
    assert [told_on(guest, *page) for page in pages] == ["", ""]

    tables.start(table_id=room.pk, user=host)

    assert all("Go to the table" in told_on(guest, *page) for page in pages)


def test_people_call_someone_to_their_turn_even_from_a_review_and_bots_never_do(host, guest):
    over = in_play(host, "easy", options={"rounds": 1})
    play_game(over)
    in_play(host, "easy")
    in_play(host, "easy", pace=3600)
    pages = [("round-coach", over, 0), ("round-review", over, 0), ("rules", "castelino")]

    assert [told_on(host, *page) for page in pages] == ["", "", ""]

    in_play(host, guest)

    assert [told_on(host, *page).count("your turn") for page in pages] == [1, 1, 1]


def test_of_their_turn_but_not_on_that_tables_own_page(host, guest):
    table = in_play(host, guest)

    assert "It is your turn in Castelino" in told(host)
    assert told(host, at=table.pk) == ""


def test_that_the_game_has_begun_until_they_have_played(host, guest):
    table = in_play(host, guest)
    assert "has begun" in told(guest)

    play_move(table)
    play_move(table)

    assert told(guest) == ""


def test_of_nothing_while_paused_or_while_a_bot_plays_for_them(host, guest):
    table = in_play(host, guest)
    absence.hand_to_bot(table_id=table.pk, user=host)
    assert told(host) == ""

    absence.pause(table_id=table.pk, user=guest)
    assert told(guest) == ""


def test_of_a_room_while_its_host_is_in_it(host, guest):
    table = waiting_room(host, guest)
    assert told(guest) == ""

    presence.renew([(table.pk, host.pk)])

    assert "Host is waiting to start a game of" in told(guest)
    assert told(host) == ""


def test_of_a_rematch_on_the_last_games_page(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)

    presence.renew([(rematches.rematch(table_id=table.pk, user=host).pk, host.pk)])

    assert "waiting to start a rematch" in told(guest, at=table.pk)


def test_of_a_question(host, guest):
    table = in_play(host, guest)

    last_round.agree(table_id=table.pk, user=host, number=0)

    assert "have a question for you" in told(guest)


def test_strangers_are_told_nothing(host, guest, outsider, client):
    in_play(host, guest)

    assert told(outsider) == ""
    assert client.get(url("tables-waiting")).status_code == 204


def test_every_page_but_home_asks(host):
    for page in (url("rules", "castelino"), url("preferences"), url("profile", host)):
        assert url("tables-waiting") in client_of(host).get(page).text
