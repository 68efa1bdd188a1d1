"""A real server's frames, to the byte, while another player takes a turn."""

import pytest

from games.models import Move, Table
from games.services import guests
from games.storage import store
from tests.hidden_cards.worlds import TABLES, enter, moves_legal_in_both, two_worlds
from tests.support.devices import shared_by
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move


def table_with_a_turn_legal_in_both(players, seat, settings):
    for seed in range(50):
        table = in_play(*players, "steady", seed=seed, spectators=True, **settings)
        worlds = two_worlds(table, seat)
        if moves := moves_legal_in_both(table, worlds):
            return table, worlds, moves
    raise AssertionError("No deal has a turn that is legal in both worlds.")


@pytest.mark.parametrize("name", ["family", "club", "castelino"])
@pytest.mark.parametrize("seat", [2, None], ids=["player", "spectator"])
def test_frames_stay_the_same(site, host, guest, third, outsider, name, seat):
    table, worlds, moves = table_with_a_turn_legal_in_both((host, guest, third), seat, TABLES[name])
    guests.watch(table_id=table.pk, user=outsider)
    row = Table.objects.values().get(pk=table.pk)
    hand = store.load(table.pk).view(2).hand
    heard = []

    for number, world in enumerate(worlds):
        Move.objects.all().delete()
        # A new token, which no screen shows, makes the server read the table again.
        Table.objects.filter(pk=table.pk).update(**row | {"token": f"world-{number}"})
        enter(table, world)
        with (
            Socket.at(site, table, host) as mover,
            Socket.at(site, table, third if seat else outsider) as listener,
        ):
            for version, move in enumerate(moves):
                listener.ask(type="preview", request={"selected": hand[:1]})
                listener.move(version, move)
                assert mover.move(version, move)["type"] == "done"
                listener.expect("update", version=version + 1)
            heard.append([text for text in listener.texts if '"type":"here"' not in text])

    assert heard[0] == heard[1]
    assert len(heard[0]) == 1 + 3 * len(moves)


def test_the_curtains_socket_carries_no_card_of_anybodys(site, host, guest):
    table, tablet = in_play(host, guest), shared_by(host, guest)
    hand = store.load(table.pk).view(1).hand

    with (
        Socket.at(site, table, host) as mover,
        Socket(site.url, f"/ws/tables/{table.pk}/curtain/", device=tablet) as curtain,
    ):
        curtain.expect("changed")
        assert mover.move(*next_move(table)[1:])["type"] == "done"
        curtain.expect("changed")
        assert curtain.ask(type="preview", request={"selected": hand[:1]})["type"] == "refused"
        assert curtain.move(*next_move(table)[1:])["type"] == "refused"

        assert {key for frame in curtain.drain() for key in frame} == {
            "type",
            "users",
            "id",
            "reason",
        }
