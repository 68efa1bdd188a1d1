"""The periodic check that repairs, within ten seconds, any message that a socket missed.

That covers a lost update, a lost suspension and a killed server. It takes this process's sockets a
batch at a time, so that no move waits long behind it.
"""

import asyncio
import itertools
import logging
import time
from functools import partial

from django.db import Error as DatabaseError
from django.urls import reverse

from accounts import sessions
from core.faults import log_fault
from games.live import hub, threads
from games.live.consumer import Socket, open_sockets
from games.live.home_socket import HomeSocket, outlines
from games.live.table_socket import TableSocket
from games.models import Table
from games.selectors import presence, shared_devices

logger = logging.getLogger(__name__)

PERIOD = 4.0
BATCH = 50
BATCH_AT_HOME = 200  # Larger for home sockets, whose checks cost little beyond the query itself.
RENEW_EVERY = 4  # Renew presence every this many sweeps: about half of `presence.LIFETIME`.
# Seconds to wait before calling an update lost: it arrives just after its commit.
GRACE = 0.25

_sweeper: asyncio.Task[None] | None = None


def keep_sweeping() -> None:
    global _sweeper
    if _sweeper is None or _sweeper.get_loop() is not asyncio.get_running_loop():
        _sweeper = asyncio.create_task(_sweep_for_ever())


async def _sweep_for_ever() -> None:
    for number in itertools.count():
        await hub.here().repair()
        batches, began = _batches(), time.monotonic()
        for done, batch in enumerate(batches, start=1):
            try:
                await _check(batch, number)
            except DatabaseError:
                pass  # Nothing can have changed while the database is away.
            except Exception as error:
                log_fault(logger, "The sockets could not be checked", error)
            await asyncio.sleep(began + PERIOD * done / len(batches) - time.monotonic())
        if not batches:
            await asyncio.sleep(PERIOD)


def _batches() -> list[list[Socket]]:
    at_home: list[Socket] = [it for it in open_sockets if isinstance(it, HomeSocket)]
    # By table, so that a batch asks about few tables.
    others = sorted(open_sockets.difference(at_home), key=lambda it: getattr(it, "table_id", 0))
    return [
        sockets[start : start + size]
        for sockets, size in ((at_home, BATCH_AT_HOME), (others, BATCH))
        for start in range(0, len(sockets), size)
    ]


async def _check(sockets: list[Socket], number: int) -> None:
    at_tables = [socket for socket in sockets if isinstance(socket, TableSocket)]
    at_home = [socket for socket in sockets if isinstance(socket, HomeSocket)]
    renewing = [socket for socket in sockets if (socket.user_id + number) % RENEW_EVERY == 0]
    if shared := [socket for socket in at_tables if socket.device]:
        await _check_devices(shared)
    await _check_presence(renewing, at_tables)
    await _check_sign_ins(sockets)
    if at_tables:
        await _check_tables(at_tables)
    if at_home:
        await _check_homes(at_home)


async def _check_devices(sockets: list[TableSocket]) -> None:
    people = await threads.reads.run(
        partial(shared_devices.people_on, {it.device for it in sockets})
    )
    for socket in sockets:
        if socket in open_sockets:
            await socket.share_with(people[socket.device])


async def _check_presence(renewing: list[Socket], at_tables: list[TableSocket]) -> None:
    looks = {look for socket in at_tables if socket in open_sockets for look in socket.looks}
    slots = [socket.slot for socket in renewing if socket.slot and socket in open_sockets]
    due = {look for it in renewing if isinstance(it, TableSocket) for look in it.looks}
    asked = {(socket.table_id, user) for socket in at_tables for user in socket.people}

    def exchange() -> set[presence.Look]:
        here = presence.here(asked)
        presence.renew([look for look in looks if look in due or look not in here], slots)
        return here | looks

    here = await threads.presence.run(exchange)
    for socket in at_tables:
        if socket in open_sockets:
            users = sorted(user for user in socket.people if (socket.table_id, user) in here)
            await socket.show_here(users)


async def _check_sign_ins(sockets: list[Socket]) -> None:
    sign_ins = {socket.sign_in for socket in sockets}
    refusals = await threads.reads.run(partial(sessions.lapsed, sign_ins))
    for socket in sockets:
        if socket.sign_in.key in refusals and socket in open_sockets:
            await socket.end(refusals[socket.sign_in.key], reverse("account_login"))


async def _check_tables(sockets: list[TableSocket]) -> None:
    """Compare revisions. That covers access too, which changes only with the revision."""
    # Until its first screen, a socket's table id is only what was asked for, and may overflow.
    tables = Table.objects.filter(pk__in={it.table_id for it in sockets if it.revision >= 0})
    revisions = await threads.reads.run(lambda: dict(tables.values_list("pk", "revision")))

    def wake_stragglers() -> None:
        for socket in sockets:
            if socket.table_id not in revisions or socket.revision < revisions[socket.table_id]:
                socket.fall_behind()

    asyncio.get_running_loop().call_later(GRACE, wake_stragglers)


async def _check_homes(sockets: list[HomeSocket]) -> None:
    current = await threads.reads.run(partial(outlines, {socket.user_id for socket in sockets}))
    for socket in sockets:
        socket.compare(current[socket.user_id])
