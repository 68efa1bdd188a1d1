import re

from websockets.frames import Frame, Opcode

from hosting.server.backlog import UNSENT_BYTES
from tests.support import deaf
from tests.support.sockets import Socket, session_key
from tests.support.tables import in_play, next_move

# The system's own buffers take what the server is not yet reading.
FAR_PAST_THE_BACKLOG = 16 * UNSENT_BYTES


def test_every_kind_of_socket_is_cut_off_if_it_never_reads_and_the_table_goes_on(
    site, host, guest, third
):
    table, key = in_play(host, guest, third, game="hand-and-foot"), session_key(guest)
    at_table = f"/ws/tables/{table.pk}/"
    with Socket.at(site, table, host) as mover:
        for path, frame in [
            (at_table, deaf.QUESTION),
            (f"{at_table}curtain/", deaf.PING),
            ("/ws/home/", deaf.PING),
        ]:
            line = deaf.open_deaf(site, path, key)
            assert deaf.sent_until_cut_off(line, frame, FAR_PAST_THE_BACKLOG), path

        assert mover.move(*next_move(table)[1:])["type"] == "done"

    with Socket.at(site, table, guest) as back:
        assert back.first["version"] == 1
    assert "ERROR" not in site.log


def test_a_socket_that_sends_a_burst_and_reads_late_gets_every_answer(site, host):
    with Socket(site.url, "/ws/home/", host) as home:
        for _ in range(1000):
            home.send(type="ping")

        assert home.ask(type="nonsense")["type"] == "refused"
        assert sum(frame["type"] == "pong" for frame in home.frames) == 1000


def test_a_reader_slower_than_the_systems_buffer_gets_every_frame_whole_and_in_order(site, host):
    numbers = [b"%0125d" % number for number in range(UNSENT_BYTES // 200)]
    with deaf.open_deaf(site, "/ws/home/", session_key(host)) as line:
        line.sendall(b"".join(Frame(Opcode.PING, it).serialize(mask=True) for it in numbers))
        heard = bytearray()
        while numbers[-1] not in heard[-8192:] and (more := line.recv(4096)):
            heard += more

    assert re.findall(rb"\x8a\x7d(\d{125})", heard) == numbers
