"""A browser tab at a table, without the browser: it reconnects by itself and is never reloaded."""

import json
import random
import threading
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.sockets import cookie

# As in core/static/site/socket.js.
FIRST_RETRY, LONGEST_RETRY = 0.3, 5


class Tab(threading.Thread):
    """Hands each frame to `game.heard`, and keeps the counters of the screen that it shows."""

    def __init__(self, game, server, session_key):
        super().__init__(daemon=True)
        self.game, self.server, self.session_key = game, server, session_key
        self.revision = self.version = -1
        self.html = ""  # All that it has been sent of the screen since the last move.
        self.connection = None
        self.is_live = False  # Connected, and given a screen since.
        self.closing = threading.Event()

    def run(self):
        pause = FIRST_RETRY
        while not self.closing.is_set():
            with suppress(OSError, WebSocketException), self.connect() as self.connection:
                while not self.closing.is_set():
                    with suppress(TimeoutError):
                        self.receive(json.loads(self.connection.recv(1)))
            pause = FIRST_RETRY if self.is_live else min(pause * 2, LONGEST_RETRY)
            self.is_live = False
            self.closing.wait(pause * random.uniform(0.5, 1))

    def connect(self):
        return connect(
            f"{self.server.socket_url}/ws/tables/{self.game.id}/",
            origin=self.server.url,
            additional_headers=cookie(self.session_key),
            proxy=None,
            max_size=None,
        )

    def receive(self, frame):
        self.game.heard(frame)
        if frame["type"] == "update" and frame["revision"] > self.revision + 1:
            self.game.problem(f"a screen at {self.revision} was given update {frame['revision']}")
        if frame["type"] in ("screen", "update") and frame["revision"] >= self.revision:
            adds = frame["type"] == "update" and frame["version"] == self.version
            self.html = (self.html if adds else "") + frame["html"]
            self.revision, self.version, self.is_live = frame["revision"], frame["version"], True
        self.game.look_again()

    def send(self, message):
        if self.is_live:
            with suppress(OSError, WebSocketException):
                self.connection.send(json.dumps(message))
