"""What every socket does: sign-in, limits, reading messages, and catching up."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.urls import reverse

from accounts import sessions
from core.errors import Refused
from core.faults import log_fault
from games.live import frames, handshake, hub, messages, threads
from games.live.news import Aside, News, Notice
from games.rules.game import Json
from games.selectors import presence

logger = logging.getLogger(__name__)

# Application close codes: a browser reconnects after TRY_AGAIN, and is told `gone` before GONE.
GONE = 4000
TRY_AGAIN = 4001

open_sockets: set["Socket"] = set()
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run work as a separate task: the hub's deliveries must never wait for the database."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_finished)


def _finished(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, DatabaseError):  # The sweep retries after a database error.
        log_fault(logger, "A socket's task failed", error)


class Socket(AsyncWebsocketConsumer):
    channel_layer_alias = None  # Sockets need no channel each: the hub has one for the process.

    def __init__(self) -> None:
        super().__init__()
        self.user_id = 0
        self.sign_in = sessions.SignIn("", 0, "")
        self.slot: presence.Slot | None = None
        self._groups: set[str] = set()
        self._behind = self._catching_up = False
        self._second = self._messages = 0

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:  # `disconnect` is not called after a fault, or when the server cancels a socket.
            self._let_go()

    async def dispatch(self, message: Json) -> None:
        """Dispatch without the hop to Channels' database thread: `threads` manages connections."""
        await getattr(self, get_handler_name(message))(message)

    async def disconnect(self, code: int) -> None:
        self._let_go()

    async def connect(self) -> None:
        key = handshake.session_key(self.scope)
        if key is None:
            await self.close()
            return
        try:
            user = await threads.reads.run(partial(sessions.user_of, key))
            await self.accept()
            if user is None:
                await self._turn_away(key)
                return
            self.user_id, self.sign_in = user.pk, sessions.SignIn(key, user.pk, user.password)
            self.slot = await threads.presence.run(partial(presence.take_slot, user.pk))
            open_sockets.add(self)
            await self.opened()
        except Refused as refusal:
            await self.say(messages.refused({}, refusal))
            await self.close(TRY_AGAIN)
        except DatabaseError:
            await self.close(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in open_sockets:
            return
        message: Json = {}
        try:
            message = messages.read(text_data or bytes_data or "")
            self._count_message()
            reply = await self.answer(message)
        except Refused as refusal:
            reply = messages.refused(message, refusal)
        except DatabaseError as error:
            log_fault(logger, "The database refused a socket's request", error)
            reply = messages.not_saved(message)
        except Exception as error:
            log_fault(logger, "A socket's request failed", error)
            reply = messages.refused(message, "Something went wrong, and nothing was changed.")
        if reply:
            await self.say(reply)

    async def opened(self) -> None:
        raise NotImplementedError

    async def refresh(self) -> None:
        """Send this socket everything that it should now be showing."""
        raise NotImplementedError

    async def answer(self, message: Json) -> Json | None:
        if message.get("type") == "ping":
            return {"type": "pong"}
        if message.get("type") in ("looking", "active"):
            return None
        raise Refused("That is not a kind of message that this page sends.")

    async def hear(self, news: News) -> None:
        if news["kind"] == "notice":
            await self.say_notice(news)
        elif news["kind"] == "seated":
            await self.say({"type": "seated", "lobby": news["lobby"], "table": news["table"]})
        elif news["kind"] == "access":
            spawn(self._check_sign_in())

    async def say_notice(self, news: Notice | Aside) -> None:
        said = {key: value for key, value in news.items() if value and key not in ("kind", "but")}
        await self.say({"type": "notice" if news["text"] else "withdrawn", **said})

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(Disconnected):  # The browser is closing, and Daphne has not reported it yet.
            await super().send(*args, **kwargs)

    async def say(self, frame: Json) -> None:
        await self.send(frames.encode(frame))

    async def follow(self, *groups: str) -> None:
        """Subscribe to exactly these groups, the user's own group and the site-wide one."""
        wanted = {hub.EVERYONE, hub.user_group(self.user_id), *groups}
        for group in self._groups - wanted:
            self._groups.discard(group)
            hub.here().leave(group, self)
        for group in wanted:
            if group not in self._groups and self in open_sockets:
                self._groups.add(group)
                await hub.here().join(group, self)

    def fall_behind(self) -> None:
        """Have `refresh` run soon, and again if more news comes while it does."""
        self._behind = True
        if not self._catching_up:
            self._catching_up = True
            spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._behind and self in open_sockets:
                self._behind = False
                await self.refresh()
        finally:
            self._catching_up = False

    async def end(self, reason: str, url: str) -> None:
        self._let_go()
        await self.say({"type": "gone", "reason": reason, "url": url})
        await self.close(GONE)

    def left(self) -> None:
        """Called once, when an open socket closes."""

    def _let_go(self) -> None:
        if self not in open_sockets:
            return
        open_sockets.discard(self)
        for group in self._groups:
            hub.here().leave(group, self)
        self._groups.clear()
        if self.slot:
            spawn(threads.presence.run(partial(presence.drop, (), [self.slot])))
        self.left()

    async def _check_sign_in(self) -> None:
        refusals = await threads.reads.run(partial(sessions.lapsed, [self.sign_in]))
        if refusals and self in open_sockets:
            await self.end(refusals[self.sign_in.key], reverse("account_login"))

    async def _turn_away(self, key: str) -> None:
        refusals = await threads.reads.run(partial(sessions.refusals, [key]))
        await self.end(refusals.get(key, "Please sign in."), reverse("account_login"))

    def _count_message(self) -> None:
        second = int(time.monotonic())
        self._messages = self._messages + 1 if second == self._second else 1
        self._second = second
        if self._messages > settings.SOCKET_MESSAGES_A_SECOND:
            raise Refused("Too many messages in one second. Wait a moment, then try again.")
