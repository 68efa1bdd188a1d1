"""The table on an old tablet: how soon a tap shows, what a preview costs, and the first load."""

import json
import statistics
import time
from typing import Any

from playwright.async_api import Browser, Page, async_playwright
from websockets.asyncio.client import connect

from benchmarks.client import Script, cookie
from benchmarks.loads import Figures, p95
from benchmarks.site import scratch_site, use_every_core
from games.hand_and_foot.rules.cards import NATURAL_RANKS, by_rank
from games.rules.cards import Cards, without
from tests.browser.chromium import find_chromium, launch

HANDS = (13, 100)
LARGEST_HAND = 174
SLOWER = 4
SCREEN = {"width": 1180, "height": 820}
TAPS = 60
BETWEEN_TAPS_MS = 150
QUICKEST_REPORTED_MS = 16

# The browser's own Event Timing: from the touch to the frame that shows it, in steps of 8 ms.
TIME_TAPS = """threshold => {
    window.taps = {};
    new PerformanceObserver((list) => {
        for (const { interactionId: tap, duration } of list.getEntries()) {
            if (tap) taps[tap] = Math.max(taps[tap] ?? 0, duration);
        }
    }).observe({ type: "event", durationThreshold: threshold });
}"""
CARD_SPOTS = """() => [...document.querySelectorAll("#hand .card")].flatMap((card) => {
    const { left, top, height } = card.getBoundingClientRect();
    const spot = [left + 12, top + height / 2];
    return document.elementFromPoint(...spot) === card ? [spot] : [];
})"""
CHOICE = """() => [...document.querySelectorAll("#hand .card")]
    .map((card) => card.ariaPressed + card.ariaLabel).join()"""


async def tablet(*, postgres: bool) -> Figures:
    """Tap to paint with Chromium slowed four times, the heaviest previews, and the first load."""
    with scratch_site(postgres=postgres, hands=(*HANDS, LARGEST_HAND)) as (server, scripts):
        figures = await heavy_previews(server.url, scripts[-1])
        if (path := find_chromium()) is None:
            print("Tap to paint is left out: install Chromium, or set CHROMIUM.")
            return figures
        use_every_core()
        async with async_playwright() as playwright:
            browser = await launch(playwright, path)
            for size, script in zip(HANDS, scripts, strict=False):
                page = await _open(browser, server.url, script)
                figures[f"first_load_bytes_{size}"] = await _transferred(page)
                times = await _tap_about(page)
                figures[f"tap_p50_ms_{size}"] = statistics.median(times)
                figures[f"tap_p95_ms_{size}"] = p95(times)
                await page.context.close()
    return figures


async def _open(browser: Browser, url: str, script: Script) -> Page:
    context = await browser.new_context(viewport=SCREEN, has_touch=True)
    await context.add_cookies([{"name": "sessionid", "value": script.session_keys[0], "url": url}])
    page = await context.new_page()
    await page.goto(f"{url}/tables/{script.table_id}/")
    await _idle(page)
    return page


async def _idle(page: Page, ms: int = 1000) -> None:
    await page.wait_for_selector("body[data-connected]:not([data-busy])")
    await page.wait_for_timeout(ms)


async def _transferred(page: Page) -> int:
    return sum(await page.evaluate("performance.getEntries().map(it => it.transferSize ?? 0)"))


async def _tap_about(page: Page) -> list[float]:
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    await page.evaluate(TIME_TAPS, QUICKEST_REPORTED_MS)
    spots = await page.evaluate(CARD_SPOTS)
    for number in range(TAPS):
        before = await page.evaluate(CHOICE)
        await page.touchscreen.tap(*spots[number % len(spots)])
        await _idle(page, BETWEEN_TAPS_MS)
        if await page.evaluate(CHOICE) == before:
            raise RuntimeError(f"Tap {number} did not choose a card.")
    await _idle(page)
    times: list[float] = await page.evaluate("Object.values(taps)")
    return times + [QUICKEST_REPORTED_MS] * (TAPS - len(times))


async def heavy_previews(url: str, script: Script) -> Figures:
    """Sets out every book that the hand can make, and then chooses each card that is left."""
    address = f"{url.replace('http', 'ws', 1)}/ws/tables/{script.table_id}/"
    headers, seconds, sizes = cookie(script.session_keys[0]), [], []
    async with connect(address, additional_headers=headers, origin=url, proxy=None) as socket:

        async def ask(selected: Cards, staged: object) -> Any:
            request, start = {"selected": selected, "staged": staged}, time.perf_counter()
            await socket.send(json.dumps({"type": "preview", "id": 1, "request": request}))
            while (reply := json.loads(text := await socket.recv())).get("id") != 1:
                pass
            seconds.append(time.perf_counter() - start)
            sizes.append(len(text.encode()))
            return reply["answer"]

        free, staged, groups = script.hand, None, by_rank(script.hand)
        for rank in NATURAL_RANKS:
            for book in (tuple(groups[rank][:7]), tuple(groups[rank][7:10])):
                staged = (await ask(book, staged))["targets"]["new"]["staged"]
                free = without(free, book)
        del seconds[:], sizes[:]
        for card in free:
            await ask((card,), staged)
    return {
        "preview_p50_ms": round(1000 * statistics.median(seconds), 1),
        "preview_p95_ms": round(1000 * p95(seconds), 1),
        "preview_max_ms": round(1000 * max(seconds), 1),
        "preview_bytes_max": max(sizes),
    }
