"""A thousand home pages stay open while the open tables change."""

import asyncio
import json
import time
from itertools import cycle

from websockets.asyncio.client import connect

from benchmarks.async_requests import ask_or_fail
from benchmarks.client import cookie
from benchmarks.loads import Figures
from benchmarks.site import processor_seconds, scratch_site
from tests.support.servers import Server

PAGES, ROOMS, OPENING_AT_ONCE = 1000, 20, 20
CHAT_SECONDS, CHANGE_SECONDS, PING_SECONDS = 8, 30, 15
PATIENCE = 60

Room = tuple[int, str]  # Its id, and its host's session.


class Home:
    """It does as the page does, except that it does not fetch itself on connecting."""

    def __init__(self, server: Server, key: str) -> None:
        self.server, self.key = server, key
        self.woken = self.fetched = 0
        self.greeted, self.sent_at = False, 0.0

    async def open(self) -> None:
        self.socket = await connect(
            f"{self.server.socket_url}/ws/home/",
            additional_headers={"Origin": self.server.url, **cookie(self.key)},
            proxy=None,
            ping_interval=None,
        )
        self.reader = asyncio.create_task(self._read())
        await _until_all_are_sent([self], since=0)

    async def close(self) -> None:
        await self.socket.close()
        await self.reader

    async def _read(self) -> None:
        async for text in self.socket:
            frame = json.loads(text)
            if frame["type"] == "open_tables":
                self.woken, self.sent_at = self.woken + 1, time.perf_counter()
            elif frame["type"] == "changed":
                if self.greeted:
                    self.woken, self.fetched = self.woken + 1, self.fetched + 1
                    await ask_or_fail(self.server, "/", self.key)
                self.greeted = True
            elif frame["type"] != "pong":
                raise RuntimeError(f"A home page was sent {text}")


async def homes(*, postgres: bool) -> Figures:
    """A thousand home pages, with a chat line a second and then a change to a table a second."""
    wanted = {"prepare": "benchmarks.scripts.onlookers", "people": PAGES, "rooms": ROOMS}
    with scratch_site(postgres=postgres, **wanted) as (server, (keys, rooms)):
        return await watch(server, keys, rooms, CHAT_SECONDS, CHANGE_SECONDS)


async def watch(
    server: Server, keys: list[str], rooms: list[Room], lines: int, changes: int
) -> Figures:
    pages = [Home(server, key) for key in keys]
    for start in range(0, len(pages), OPENING_AT_ONCE):
        await asyncio.gather(*(page.open() for page in pages[start : start + OPENING_AT_ONCE]))
    pinging = asyncio.create_task(_ping(pages))

    async def each_second(count: int, path: str, form: dict[str, object]) -> tuple[float, float]:
        """The share of a core that the server took, and when the last was asked."""
        began, worked = time.perf_counter(), processor_seconds(server)
        for number, (table_id, key) in zip(range(1, count + 1), cycle(rooms)):
            asked = time.perf_counter()
            await ask_or_fail(server, f"/tables/{table_id}/{path}/", key, form)
            await asyncio.sleep(began + number - time.perf_counter())
        return (processor_seconds(server) - worked) / (time.perf_counter() - began), asked

    for page in pages:
        page.woken = page.fetched = 0
    chatting, _ = await each_second(lines, "chat", {"text": "Anyone for a game?"})
    woken = sum(page.woken for page in pages)
    changing, last = await each_second(changes, "room/add-bot", {"level": "easy"})
    await _until_all_are_sent(pages, since=last)
    pinging.cancel()
    await asyncio.gather(*(page.close() for page in pages))
    return {
        "homes": len(pages),
        "homes_chat_core_percent": round(100 * chatting, 1),
        "homes_woken_by_chat": woken,
        "homes_core_percent": round(100 * changing, 1),
        "homes_lists_sent": sum(page.woken - page.fetched for page in pages),
        "homes_fetched": sum(page.fetched for page in pages),
        "homes_behind_max_s": round(max(page.sent_at for page in pages) - last, 1),
    }


async def _until_all_are_sent(pages: list[Home], since: float) -> None:
    async with asyncio.timeout(PATIENCE):
        while not all(page.greeted and page.sent_at > since for page in pages):
            await asyncio.sleep(0.05)


async def _ping(pages: list[Home]) -> None:
    began = time.perf_counter()
    for number, page in enumerate(cycle(pages)):
        await asyncio.sleep(began + number * PING_SECONDS / len(pages) - time.perf_counter())
        await page.socket.send('{"type":"ping"}')
