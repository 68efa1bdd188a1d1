import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.services import notes, standing
from games.models import Move
from games.services import guests, seating, tables
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move, play_move, waiting_room


def test_a_move_reaches_every_screen_and_a_double_tap_makes_one(site, host, guest):
    table = in_play(host, guest)
    _, version, move = next_move(table)
    with Socket.at(site, table, host) as mover, Socket.at(site, table, guest) as other:
        assert mover.move(version, move)["type"] == "done"
        assert mover.move(version, move)["type"] == "done"

        assert mover.expect("update")["version"] == 1
        assert [line["version"] for line in other.expect("update")["lines"]] == [1]
        assert Move.objects.count() == 1
