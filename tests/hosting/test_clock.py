import time

from tests.support import clock
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move


def test_play_goes_on_when_the_servers_clock_is_set_back(start_site, host, guest):
    site = start_site(command=clock.COMMAND, LIMIT_MOVES="1/300")
    table = in_play(host, guest, "steady", game="hand-and-foot")
    with Socket.at(site, table, host) as socket, Socket.at(site, table, guest) as watching:
        assert socket.move(*next_move(table)[1:])["type"] == "done"
        _, version, move = next_move(table)
        socket.move(version, move)
        assert "Too many moves" in socket.expect("refused")["reason"]

        clock.set_back(site)

        assert socket.move(version, move)["type"] == "done"
        watching.expect("update", "screen", version=version + 1)
        for _ in range(3):  # More than the limit of 100 in all, but not in one second.
            for _ in range(50):
                socket.send(type="ping")
                assert socket.expect("pong", "refused")["type"] == "pong"
            time.sleep(1)
    with Socket.at(site, table, guest) as again:
        again.expect("here", users=[guest.pk])
    assert "ERROR" not in site.log
