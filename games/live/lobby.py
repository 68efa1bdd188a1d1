"""Keeps the open tables up to date on this process's home pages, at a cost that has a ceiling.

The tables are read once for everyone. Pages whose list has changed are then told in turn, so many
a second: a family hears at once, and a crowd a little later.
"""

import asyncio
import logging
import time
from typing import Protocol

from django.db import Error as DatabaseError

from core.faults import log_fault
from games.live import hub, threads
from games.live.news import News
from games.selectors import open_tables
from games.selectors.open_tables import Reading, Rows

logger = logging.getLogger(__name__)

TICK = 0.25
READ_AT_LEAST_EVERY = 4.0  # Seconds. Rereading this often makes up for lost messages.
PAGES_A_SECOND = 200
PAGES_AT_ONCE = 50  # After a quiet time.


class Page(Protocol):
    user_id: int
    rows: Rows | None  # What it shows, if that is known.

    async def show(self, rows: Rows) -> None: ...


class Lobby:
    def __init__(self) -> None:
        self.reading = Reading()
        self._pages: set[Page] = set()
        self._waiting: dict[Page, None] = {}  # The pages that may be behind, longest first.
        self._allowance: float = PAGES_AT_ONCE
        self._read_by = 0.0
        self._readings_begun = self._last_taken = 0
        # Keeps readings in order, so no page gets an older one last.
        self._in_turn = asyncio.Lock()
        self._keeper: asyncio.Task[None] | None = None

    def enter(self, page: Page) -> None:
        self._pages.add(page)
        self._waiting[page] = None
        if self._keeper is None or self._keeper.done():
            self._keeper = asyncio.create_task(self._keep_up())

    def leave(self, page: Page) -> None:
        self._pages.discard(page)
        self._waiting.pop(page, None)

    async def hear(self, news: News) -> None:
        self.read_soon()

    def read_soon(self) -> None:
        self._read_by = 0.0

    async def read(self) -> None:
        """Wait for a reading that starts after this call. Concurrent callers share one."""
        begun = self._readings_begun
        async with self._in_turn:
            if self._last_taken <= begun:
                self._readings_begun += 1
                self._read_by = time.monotonic() + READ_AT_LEAST_EVERY
                await self.take(await threads.reads.run(open_tables.read))
                self._last_taken = self._readings_begun

    async def take(self, reading: Reading) -> None:
        """Adopt a reading. Rows hidden by a block, a seat or an invitation go at once, unqueued."""
        if reading == self.reading:
            return
        self.reading = reading
        self._waiting.update(dict.fromkeys(self._pages))
        for page in [it for it in self._pages if reading.hides_any(it.rows or (), it.user_id)]:
            await page.show(reading.rows_for(page.user_id))

    async def serve(self, seconds: float) -> None:
        """Tell as many waiting pages as `seconds`, the time since the last call, allows."""
        async with self._in_turn:
            self._allowance = min(PAGES_AT_ONCE, self._allowance + PAGES_A_SECOND * seconds)
            while self._waiting and self._allowance >= 1:
                page = next(iter(self._waiting))
                del self._waiting[page]
                if (rows := self.reading.rows_for(page.user_id)) != page.rows:
                    self._allowance -= 1
                    await page.show(rows)
                    await asyncio.sleep(0)  # A move may be waiting.

    async def _keep_up(self) -> None:
        await hub.here().join(hub.LOBBY, self)
        self.read_soon()  # It was not subscribed until now.
        served = time.monotonic()
        while self._pages:
            try:
                if time.monotonic() >= self._read_by:
                    await self.read()
                before, served = served, time.monotonic()
                await self.serve(served - before)
            except DatabaseError:
                pass  # Nothing can have changed while the database is away.
            except Exception as error:
                log_fault(logger, "The open tables could not be shown", error)
            await asyncio.sleep(TICK)
        hub.here().leave(hub.LOBBY, self)


here = Lobby()
