"""This process's sockets, by group, and the way that news reaches them.

News goes straight to the sockets here, and through the channel layer to other processes if there
are any. So a process decodes each message once, however many of its sockets want it, and players
on one server still see each other's moves while Redis is down.
"""

import asyncio
import logging
import threading
from typing import Protocol

from django.conf import settings

from core.faults import log_fault
from games.live.news import News
from games.live.relay import Relay

logger = logging.getLogger(__name__)

EVERYONE, LOBBY = "everyone", "lobby"


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


class Listener(Protocol):
    async def hear(self, news: News) -> None: ...


class Hub:
    """Routes news to sockets. It belongs to one event loop; only `publish` is thread-safe."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.groups: dict[str, set[Listener]] = {}
        self._inbox: asyncio.Queue[tuple[str, News]] = asyncio.Queue()
        self._relay = Relay(loop, self._inbox.put_nowait) if settings.CHANNEL_LAYERS else None
        self._pump = asyncio.run_coroutine_threadsafe(self._deliver(), loop)

    async def join(self, group: str, listener: Listener) -> None:
        self.groups.setdefault(group, set()).add(listener)
        if self._relay:
            await self._relay.follow(group)

    def leave(self, group: str, listener: Listener) -> None:
        self.groups[group].remove(listener)
        if not self.groups[group]:
            del self.groups[group]

    async def repair(self) -> None:
        if self._relay:
            await self._relay.follow_only(self.groups)

    def publish(self, group: str, news: News) -> None:
        self.loop.call_soon_threadsafe(self._post, group, news)

    def _post(self, group: str, news: News) -> None:
        self._inbox.put_nowait((group, news))
        if self._relay:
            self._relay.send(group, news)

    async def _deliver(self) -> None:
        while True:
            group, news = await self._inbox.get()
            for listener in tuple(self.groups.get(group, ())):
                try:
                    await listener.hear(news)
                except Exception as error:
                    log_fault(logger, f"News for {group} was not delivered", error)


_hub: Hub | None = None
_making = threading.Lock()


def here() -> Hub:
    """The hub of the running loop, which is the server's."""
    global _hub
    loop = asyncio.get_running_loop()
    with _making:
        if _hub is None or _hub.loop is not loop:
            _hub = Hub(loop)
        return _hub


def anyone_in(group: str) -> bool:
    return bool(settings.CHANNEL_LAYERS or (_hub and group in _hub.groups))


def publish(group: str, news: News) -> None:
    """Send news from any thread. It never blocks or raises: the sweep repairs any loss."""
    global _hub
    if not anyone_in(group):
        return
    with _making:
        if _hub is None or _hub.loop.is_closed():
            # A worker has no sockets and no loop, but the channel layer needs one.
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="relay", daemon=True).start()
            _hub = Hub(loop)
        hub = _hub
    hub.publish(group, news)
