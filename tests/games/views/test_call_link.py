"""The family's video call, which the host pins for the players alone."""

import pytest
from django.test import Client

from games.services import chat, guests, tables
from games.storage import store
from tests.games.views.pages import client_of, tap, url, words
from tests.games.views.test_access import BOTH, READS
from tests.support.markup import parsed
from tests.support.sockets import Socket
from tests.support.tables import in_play, play_move, play_round, waiting_room

CALL = "https://call.example/j/42?pwd=Scones"


def buttons(user, name, table):
    page = parsed(client_of(user).get(url(name, table)).text)
    return {it["href"] for it in page.select("a") if "Join the call" in it.get_text()}


def test_players_get_the_button_in_the_room_and_at_the_table_until_it_is_unpinned(host, guest):
    table = waiting_room(host, guest)

    assert "Join the call" in words(tap(host, "table-chat", table, call=CALL))
    assert buttons(guest, "table", table) == {CALL}
    tables.start(table_id=table.pk, user=host)
    assert buttons(guest, "table", table) == buttons(guest, "table-chat", table) == {CALL}

    tap(host, "table-chat", table, call="")
    assert buttons(guest, "table", table) == set()


@pytest.mark.parametrize(
    "typed",
    [
        f"  {CALL}\n",
        "call.example/j/42?pwd=Scones",
        "HTTPS://Call.Example/j/42?pwd=Scones",
        f"Join my meeting:\n{CALL}.\nMeeting ID: 42",
    ],
)
def test_a_link_is_taken_as_people_paste_it(host, typed):
    table = waiting_room(host, size=2)

    tap(host, "table-chat", table, call=typed)

    assert store.load(table.pk).call_link == CALL


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("javascript:alert(1)", "not a web link"),
        ("javascript://call.example/%0aalert(1)", "not a web link"),
        ("facetime:gran@example.org", "not a web link"),
        ("the usual one", "not a web link"),
        (f"{CALL} or https://call.example/help", "2 links"),
        (CALL + "x" * 500, "The most is 500"),
        ("x" * 5001, "too long"),
    ],
    ids=range(7),
)
def test_anything_else_is_refused_with_the_text_and_the_old_link_kept(host, typed, why):
    table = waiting_room(host, size=2)
    chat.pin_call(table_id=table.pk, user=host, link=CALL)

    page = client_of(host).post(url("table-chat", table), {"call": typed})

    assert why in words(page)
    assert parsed(page.text).select_one("#call-link")["value"] == typed
    assert store.load(table.pk).call_link == CALL


def test_only_the_host_pins_a_call(host, guest):
    table = in_play(host, guest)

    page = tap(guest, "table-chat", table, call=CALL)

    assert "Only the host" in words(page)
    assert not parsed(page.text).select("#pin-call")
    assert store.load(table.pk).call_link == ""


def test_no_page_shows_it_to_a_spectator_or_a_stranger(host, guest, outsider):
    table = waiting_room(host, guest, size=3, spectators=True, listed=True)
    chat.pin_call(table_id=table.pk, user=host, link=CALL)
    paths = [url(name, table, *rest) for name, *rest in READS + BOTH]
    paths += ["/", url("join", table.token), url("profile", host), url("account_download")]
    paths.append(f"{url('rules', table.game)}?table={table.pk}")

    def look():
        for client in (Client(), client_of(outsider)):
            for path in paths:
                assert b"call.example" not in client.get(path, follow=True).getvalue(), path

    look()
    guests.watch(table_id=table.pk, user=outsider)
    look()
    tables.start(table_id=table.pk, user=host)
    play_round(table)
    look()


def test_no_frame_shows_it_to_a_spectator(site, transactional_db, host, guest, outsider):
    table = in_play(host, guest, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    with Socket.at(site, table, guest) as player, Socket.at(site, table, outsider) as spectator:
        chat.pin_call(table_id=table.pk, user=host, link=CALL)
        play_move(table)

        assert "call.example" in player.expect("screen", version=1)["html"]
        spectator.expect("screen", version=1)
        assert "call.example" not in "".join(spectator.texts)
