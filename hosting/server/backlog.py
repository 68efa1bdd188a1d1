"""What a socket may leave waiting in the server's memory, in each direction.

Daphne alone keeps all that it could not yet send, and all that the site has not yet read.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

UNSENT_BYTES = 2**20
SYSTEM_BUFFER_BYTES = 128 * 1024  # Left to itself, Linux would keep some megabytes more.
UNREAD_MESSAGES = 100
SECONDS_BETWEEN_LOOKS = 0.02
SECONDS_TO_CLOSE = 5


class BoundedSocket(WebSocketProtocol):
    """A socket with bounded buffers. As its transport's producer, it hears when they are full."""

    _resuming: asyncio.TimerHandle | None = None
    _cutting: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:
        super().onOpen()
        with suppress(OSError):  # The other end may have gone already.
            line = self.transport.getHandle()
            line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)
        self.transport.bufferSize = UNSENT_BYTES
        self.transport.unregisterProducer()  # Frees the HTTP request that opened the socket.
        self.transport.registerProducer(self, streaming=True)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write directly if nothing is queued. Twisted would first poll for room."""
        line = self.transport
        if self.state == self.STATE_OPEN and not (line.dataBuffer or line._tempDataBuffer):
            sent = line.writeSomeData(data)
            if isinstance(sent, int):  # Otherwise it is an error, which Twisted will handle.
                data = data[sent:]
        if data:
            super().sendData(data, sync, chopsize)

    def pauseProducing(self) -> None:
        """The buffer is full: abort, since a close frame would only queue behind the rest."""
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass

    def dropConnection(self, abort: bool = False) -> None:
        """Drop the connection. A clean close waits until all is sent, which may be never."""
        super().dropConnection(abort)
        if not abort and self.transport and not self._cutting:
            loop = asyncio.get_running_loop()
            self._cutting = loop.call_later(SECONDS_TO_CLOSE, self.transport.abortConnection)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._resuming and self.application_queue.qsize() > UNREAD_MESSAGES:
            self.transport.pauseProducing()
            self._read_on_when_caught_up()

    def _read_on_when_caught_up(self) -> None:
        if self.application_queue.qsize() > UNREAD_MESSAGES:
            loop = asyncio.get_running_loop()
            self._resuming = loop.call_later(SECONDS_BETWEEN_LOOKS, self._read_on_when_caught_up)
        else:
            self._resuming = None
            if self.state != self.STATE_CLOSED:
                self.transport.resumeProducing()

    def connectionLost(self, reason: Any) -> None:
        for timer in (self._resuming, self._cutting):
            if timer:
                timer.cancel()
        # Twisted leaves its buffers to the next full collection, which may be hours away.
        self.transport.dataBuffer, self.transport._tempDataBuffer = b"", []
        super().connectionLost(reason)
