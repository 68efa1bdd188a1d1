"""Where the sockets' blocking work runs.

Channels' own helper puts everything on one thread, so a slow read would hold up every move. These
threads keep their database connections, and open new ones after an error.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

Result = TypeVar("Result")

MOST_MOVES_AT_ONCE = 8  # More threads gain nothing.


class Threads:
    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def run(self, work: Callable[[], Result]) -> Result:
        """Run `work` on the pool. It must be safe to retry: a kept connection may be dead."""
        return await asyncio.get_running_loop().run_in_executor(self._executor, _twice, work)


def _twice(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except DatabaseError:
        connection.close()
    try:
        return work()
    except DatabaseError:
        connection.close()
        raise


def moves_at_once(vendor: str, pool_size: int) -> int:
    """SQLite has one writer at a time. On PostgreSQL several moves wait for their commits at once,
    and keep up to two fifths of the pool's connections."""
    return 1 if vendor == "sqlite" else min(MOST_MOVES_AT_ONCE, pool_size * 2 // 5)


moves = Threads("moves", moves_at_once(connection.vendor, settings.DATABASE_POOL_SIZE))
reads = Threads("reads", 2)
presence = Threads("presence", 1)  # One thread keeps arrivals and departures in order.
