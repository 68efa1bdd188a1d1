"""A streamed answer through Django, Daphne and Twisted, to a reader whom the test controls."""

import asyncio
import json
import zlib
from random import Random

import pytest
from daphne.http_protocol import HTTPFactory
from django.urls import path
from twisted.internet.testing import StringTransport

from config.asgi import application
from core.access import Who, allow
from hosting import streaming
from hosting.server import back_pressure, listener
from hosting.streaming import StreamingJsonResponse

ITEMS = 40
made = []
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]


def items(fails):
    for number in range(ITEMS):
        if fails and number == 2:
            raise ValueError("Halfway")
        made.append(Random(number).randbytes(20_000).hex())
        yield made[-1]


@allow(Who.ANYONE, "GET")
def download(request):
    return StreamingJsonResponse({"items": items(request.GET)})


urlpatterns = [path("", download)]


class Line(StringTransport):
    """Full after each write until it is read, as a connection to a slow reader is."""

    def write(self, data):
        super().write(data)
        self.producer.pauseProducing()

    def writeSequence(self, data):
        self.write(b"".join(data))


async def ask(address="/"):
    made.clear()
    daphne = listener.CheckedServer(application, endpoints=["unused"])
    daphne.connections = {}
    channel, line = HTTPFactory(daphne).buildProtocol(None), Line()
    channel.requestFactory = listener.BoundedRequest
    channel.makeConnection(line)
    channel.dataReceived(
        f"GET {address} HTTP/1.0\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode()
    )
    [(request, details)] = daphne.connections.items()
    return line, request, details["application_instance"]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


async def read_all(line, answering):
    await until(lambda: (line.producer and line.producer.resumeProducing()) or answering.done())


def test_it_is_one_gzip_file_to_a_reader_who_takes_it_slowly():
    async def fetch():
        line, _, answering = await ask()
        await read_all(line, answering)
        return line.value().partition(b"\r\n\r\n")[2]

    reader = zlib.decompressobj(wbits=31)

    assert json.loads(reader.decompress(asyncio.run(fetch()))) == {"items": made}
    assert (len(made), reader.eof, reader.unused_data) == (ITEMS, True, b"")


def test_little_is_made_for_a_reader_who_has_stopped_and_then_they_are_cut_off(monkeypatch):
    monkeypatch.setattr(back_pressure, "SECONDS_FOR_A_READER", 0.3)

    async def fetch():
        line, request, answering = await ask()
        await until(lambda: line.disconnected or answering.done())
        request.connectionLost(None)
        await answering
        return line

    assert asyncio.run(fetch()).disconnected
    assert len(made) < 5


def test_an_answer_that_fails_halfway_is_cut_off():
    async def fetch():
        line, request, answering = await ask("/?fails=1")
        await read_all(line, answering)
        request.handle_exception(answering.exception())
        return line

    assert asyncio.run(fetch()).disconnected
    assert len(made) == 2


@pytest.mark.parametrize("rows", [[], [[]], [{"a": [1, {}]}, "é\n“x”", None], [list(range(5000))]])
def test_the_pieces_read_back_as_the_whole(rows):
    whole = {"one": {"deep": rows}, "né": rows, "last": []}

    written = "".join(streaming.pieces(whole | {"né": iter(rows)}))

    assert json.loads(written) == whole
