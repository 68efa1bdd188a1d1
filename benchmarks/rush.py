"""A crowd asks for pages in the same moment, while others play."""

import asyncio
from http import HTTPStatus
from itertools import cycle, islice

from benchmarks import loads
from benchmarks.async_requests import Answer, ask, ask_or_fail
from benchmarks.client import Players, Timings
from benchmarks.site import processor_seconds, scratch_site
from tests.support.servers import Server

PAGES, PAST_THE_DEPTH = 400, 800
TABLES = 8
GAP = 0.04


async def rush(*, postgres: bool) -> loads.Figures:
    """400 home and table pages asked for at once, and then 800, while others move."""
    with scratch_site(postgres=postgres, tables=TABLES) as (server, scripts):
        warm_up, *tables = seated = await loads.seat(server, scripts)
        await loads.play_out(warm_up, Timings())
        pages = [
            (path, key)
            for script in scripts
            for key in script.session_keys
            for path in ("/", f"/tables/{script.table_id}/")
        ]
        for page in pages[:2]:  # Templates are loaded once for good.
            await ask_or_fail(server, *page)
        figures = {}
        for count in (PAGES, PAST_THE_DEPTH):
            found = await at_once(server, list(islice(cycle(pages), count)), tables)
            figures |= {f"rush_{count}_{name}": figure for name, figure in found.items()}
        await loads.leave(seated)
    return figures


async def at_once(
    server: Server, pages: list[tuple[str, str]], tables: list[Players]
) -> loads.Figures:
    worked = processor_seconds(server)
    asked, tally = asyncio.gather(*(ask(server, *page) for page in pages)), Timings()
    while not asked.done() and (left := [it for it in tables if it.moves_left]):
        await left[0].move(tally)
        await asyncio.sleep(GAP)
    answers = await asked
    served = [it for it in answers if it.status == HTTPStatus.OK]
    put_off = [
        it
        for it in answers
        if it.status == HTTPStatus.SERVICE_UNAVAILABLE and it.headers["Retry-After"]
    ]
    return {
        "served": len(served),
        "served_max_s": _slowest(served),
        "put_off": len(put_off),
        "put_off_max_s": _slowest(put_off),
        "failed": len(answers) - len(served) - len(put_off),
        "processor_s": round(processor_seconds(server) - worked, 1),
        "moves": len(tally.seconds),
        **loads.latency(tally),
        "lost": tally.lost,
    }


def _slowest(answers: list[Answer]) -> float:
    return round(max((it.seconds for it in answers), default=0), 2)
