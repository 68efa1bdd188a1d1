"""A table's socket, on a real server."""

import pytest
from django.db import connection

from games.models import Move
from games.services import guests, seating, tables
from games.storage import store
from tests.support.http_pages import Visitor
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move, play_move, waiting_room

DECLARE = {"type": "declare"}


@pytest.fixture
def table(transactional_db, host, guest):
    return in_play(host, guest, spectators=True)


def test_a_move_reaches_every_screen_and_a_double_tap_makes_one(site, table, host, guest):
    _, version, move = next_move(table)
    with Socket.at(site, table, host) as mover, Socket.at(site, table, guest) as other:
        assert mover.move(version, move)["type"] == "done"
        assert mover.move(version, move)["type"] == "done"

        assert mover.expect("update")["version"] == 1
        assert [line["version"] for line in other.expect("update")["lines"]] == [1]
        assert Move.objects.count() == 1


def test_a_stale_tab_is_told_and_catches_up(site, table, host):
    with Socket.at(site, table, host) as tab:
        play_move(table)  # In this process, so the server has heard nothing of it.
        play_move(table)

        assert "moved on" in tab.move(0, DECLARE)["reason"]
        assert tab.expect("screen", version=2)  # A sweep may have sent the first move's already.


def test_a_lost_push_heals_by_itself(site, table, guest):
    with Socket.at(site, table, guest) as tab:
        play_move(table)

        assert tab.expect("screen")["version"] == 1


@pytest.fixture
def failing_commits(table):
    """Each new move breaks a deferred foreign key, which the database checks at the commit."""
    spoil = "UPDATE games_move SET user_id = -1 WHERE id = NEW.id;"
    trigger = "CREATE TRIGGER spoil AFTER INSERT ON games_move FOR EACH ROW"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"{trigger} BEGIN {spoil} END")
        else:
            cursor.execute(
                "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql"
                f" AS $$ BEGIN {spoil} RETURN NEW; END $$; {trigger} EXECUTE FUNCTION spoil()"
            )

    def mend():
        drop = (
            "TRIGGER IF EXISTS spoil"
            if connection.vendor == "sqlite"
            else "FUNCTION IF EXISTS spoil CASCADE"
        )
        with connection.cursor() as cursor:
            cursor.execute(f"DROP {drop}")

    yield mend
    mend()


def test_when_a_commit_fails_nobody_sees_the_move(site, table, host, guest, failing_commits):
    _, version, move = next_move(table)
    with Socket.at(site, table, host) as mover, Socket.at(site, table, guest) as other:
        refusal = mover.move(version, move)

        assert refusal["retry"]
        assert "not played" in refusal["reason"]
        assert {frame.get("version", 0) for frame in mover.drain() + other.drain()} == {0}
        assert Socket.at(site, table, guest).first["version"] == 0
        failing_commits()
        assert mover.move(version, move)["type"] == "done"
        assert other.expect("update")["version"] == Move.objects.count() == 1


MALFORMED = [
    "",
    "{",
    "null",
    "[]",
    b"\xff\xfe\x00",
    "[" * 8000,
    '{"type": "move", "move": ' + "[" * 20 + "]" * 20 + "}",
    '{"type": "ping", "pad": "' + "x" * 17000 + '"}',
    '{"type": ["move"]}',
    '{"type": "websocket.disconnect"}',
    '{"type": "move"}',
    '{"type": "move", "id": {}, "version": 0, "move": {"type": "declare"}}',
    '{"type": "move", "version": false, "move": {"type": "declare"}}',
    '{"type": "move", "version": NaN, "move": {"type": "declare"}}',
    '{"type": "move", "version": ' + "9" * 5000 + ', "move": {}}',
    '{"type": "move", "version": 0, "move": []}',
    '{"type": "move", "version": 0, "move": {"type": "\\ud800"}}',
    '{"type": "move", "version": 0, "move": {"type": "turn", "throw": [["AS"]], "take": 1}}',
    '{"type": "preview"}',
    '{"type": "preview", "request": 7}',
]


def test_a_malformed_message_gets_a_refusal_and_harms_nobodys_game(site, table, host, guest):
    with Socket.at(site, table, host) as sender, Socket.at(site, table, guest) as other:
        for message in MALFORMED:
            sender.connection.send(message)
            assert sender.expect("refused")["reason"].endswith("."), message

        assert store.load(table.pk).revision == table.revision
        assert sender.move(0, DECLARE)["type"] == "done"
        assert other.expect("update")["version"] == 1
    assert "ERROR" not in site.log


def test_the_limit_on_a_message_counts_bytes_on_the_socket_and_in_a_post(
    site, table, host, client, settings
):
    def ping_of(size):
        count, spare = divmod(size - len('{"type":"ping","pad":""}'), len("é".encode()))
        return f'{{"type":"ping","pad":"{"é" * count}{"x" * spare}"}}'

    def post(message):
        return client.post(f"/tables/{table.pk}/move/", message, "application/json").json()

    client.force_login(host)
    fits, over = ping_of(settings.SOCKET_MESSAGE_BYTES), ping_of(settings.SOCKET_MESSAGE_BYTES + 1)
    with Socket.at(site, table, host) as sender:
        sender.connection.send(fits)
        assert sender.expect("pong", "refused")["type"] == "pong"
        sender.connection.send(over)
        assert "limit of 16384 bytes" in sender.expect("pong", "refused")["reason"]
    assert "limit" not in post(fits)["reason"]
    assert "limit of 16384 bytes" in post(over)["reason"]


def test_players_see_who_is_looking(site, table, host, guest):
    both = sorted([host.pk, guest.pk])
    with Socket.at(site, table, host) as mine:
        mine.expect("here", users=[host.pk])
        with Socket.at(site, table, guest) as theirs:
            mine.expect("here", users=both)
            theirs.send(type="looking", value=False)
            mine.expect("here", users=[host.pk])
            theirs.send(type="looking", value=True)
            mine.expect("here", users=both)
        assert mine.expect("here")["users"] == [host.pk]


def test_someone_who_has_walked_away_from_the_page_is_not_here(site, table, host, guest):
    both = sorted([host.pk, guest.pk])
    with Socket.at(site, table, host) as mine, Socket.at(site, table, guest) as theirs:
        mine.expect("here", users=both)

        theirs.send(type="active", ago=4 * 24 * 3600)
        mine.expect("here", users=[host.pk])

        theirs.send(type="active", ago=0)
        mine.expect("here", users=both)


def test_someone_removed_is_told_why(site, host, guest):
    table = waiting_room(host, guest)
    with Socket.at(site, table, guest) as theirs:
        seat = table.seats.get(user=guest)
        seating.remove(table_id=table.pk, user=host, seat_id=seat.pk, reason="Wrong table")

        assert "Wrong table" in theirs.expect("gone")["reason"]


def test_a_spectator_follows_the_game_until_the_host_says_no(site, table, host, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    with Socket.at(site, table, host) as mover, Socket.at(site, table, outsider) as watcher:
        assert "watching" in watcher.move(0, DECLARE)["reason"]
        mover.move(0, DECLARE)
        assert watcher.expect("update")["version"] == 1

        tables.configure(
            table_id=table.pk, user=host, listed=False, hints=True, spectators=False, pace=None
        )
        mover.move(1, DECLARE)

        assert watcher.expect("gone", "update")["type"] == "gone"


def test_a_socket_follows_its_user_to_another_seat(site, host, guest):
    table = waiting_room(host, guest)
    with Socket.at(site, table, host) as opened_early:
        backwards = [seat.pk for seat in table.seats.all()][::-1]
        seating.reorder(table_id=table.pk, user=host, seat_ids=backwards)
        tables.start(table_id=table.pk, user=host)

        with Socket.at(site, table, host) as opened_late:
            assert opened_early.expect("screen") == opened_late.first


def test_the_table_is_told_when_a_seat_changes_hands(site, host, guest, third):
    table = in_play(host, guest)
    with Socket.at(site, table, host) as mine:
        leaver, comer = Visitor(site.url), Visitor(site.url)
        leaver.sign_in("Guest")
        comer.sign_in("Third")

        leaver.submit(table.get_absolute_url(), to=f"/tables/{table.pk}/manage/leave/")
        assert mine.expect("notice")["text"].startswith("Guest has left the game. Teapot, a bot")
        comer.submit(f"/join/{table.token}/")
        assert mine.expect("notice")["text"] == "Third has taken over from Teapot."


def test_a_bot_answers_a_move_and_plays_on_after_a_restart(start_site, host):
    site = start_site(BOT_PACE=0.3)
    table = in_play(host, "steady", "steady")
    with Socket.at(site, table, host) as mine:
        mine.move(*next_move(table)[1:])
        assert mine.expect("update", version=2)["lines"][0]["seat"] == 1
        site.kill()
    site.start()

    with Socket.at(site, table, host) as mine:
        assert mine.first["version"] == 3 or mine.expect("update", "screen", version=3)
