"""Where the sockets' blocking work runs.

Channels' own helper puts everything on one thread, so a slow read would hold up every move. These
threads keep their database connections, and open new ones after an error.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import connection

Result = TypeVar("Result")


class Threads:
    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def run(self, work: Callable[[], Result]) -> Result:
        """`work` must be safe to repeat: a kept connection may turn out to be dead."""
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


# SQLite has one writer at a time; on PostgreSQL several moves can wait for their commits at once.
moves = Threads("moves", 1 if connection.vendor == "sqlite" else 4)
reads = Threads("reads", 2)
presence = Threads("presence", 1)  # One, so that a leaving never overtakes a coming back.
