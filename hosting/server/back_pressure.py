"""Back pressure for streamed responses. Daphne alone would buffer all that is unread."""

import asyncio
from typing import Any

SECONDS_FOR_A_READER = 300


class _Valve:
    """A Twisted push producer, which is paused while the connection's buffer is full."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:
        self.open.clear()

    def resumeProducing(self) -> None:
        self.open.set()

    def stopProducing(self) -> None:
        self.open.set()


async def wait_for_room(request: Any) -> None:
    """Wait for buffer space before sending part of a body. A stalled reader is cut off.

    A response of known length does not wait: its view may still hold a database connection.
    """
    if (
        request.finished
        or not request.channel
        or request.responseHeaders.hasHeader("content-length")
    ):
        return
    if request.producer is None:
        request.registerProducer(_Valve(), streaming=True)
    try:
        async with asyncio.timeout(SECONDS_FOR_A_READER):
            await request.producer.open.wait()
    except TimeoutError:
        request.transport.abortConnection()


def let_go(request: Any) -> None:
    """Unregister the producer before a response ends, since its connection may be reused."""
    if request.producer and request.channel:
        request.unregisterProducer()
