"""A whole game of each kind through a real server: two people on sockets, and a bot."""

import pytest

from games.catalogue import GAMES
from games.models import Status
from games.selectors import audit
from games.storage import store
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move

SHORT = {
    "castelino": {"rounds": 2},
    "hand-and-foot": {"melts": [50], "stack_size": 7, "red_needed": 0},
}
QUICK_DEAL = 24


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_and_both_people_see_it_end(site, host, guest, game):
    table = in_play(host, guest, "steady", game=game, options=SHORT[game], seed=QUICK_DEAL)

    with Socket.at(site, table, host) as first, Socket.at(site, table, guest) as second:
        sockets = {host.pk: first, guest.pk: second}
        while (snapshot := store.load(table.pk)).status == Status.PLAYING:
            if snapshot.players[snapshot.turn].bot:
                wait_for(first, snapshot.version + 1)
            else:
                user_id, version, move = next_move(table)
                assert sockets[user_id].move(version, move)["type"] == "done"
        for socket in sockets.values():
            wait_for(socket, snapshot.version)

    assert snapshot.status == Status.FINISHED
    assert audit.findings(table.pk) == []
    assert "Traceback" not in site.log


def wait_for(socket, version):
    """It may have come already: the game's last move can be the bot's."""
    while not any(it.get("version", -1) >= version for it in socket.frames):
        socket.receive()
