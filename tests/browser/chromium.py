"""The system's Chromium, and checks that any page can be put to."""

import json
import os
import re
import shutil

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings

from tests.support.sockets import session_key

PHONE = (390, 844)
TABLET = (1180, 820)
UPRIGHT_TABLET = (820, 1180)
DESKTOP = (1440, 900)
PHONE_IN_SAFARI = (390, 664)
PHONE_ON_ITS_SIDE = (844, 390)
SMALL_PHONE = (320, 568)
EVERY_SCREEN = (DESKTOP, TABLET, UPRIGHT_TABLET, PHONE_ON_ITS_SIDE, SMALL_PHONE, PHONE_IN_SAFARI)

# Not localhost, so a page from it is no secure context, as on a home network.
HOME_NETWORK_HOST = "kitchen.lan"

# The address bar is itself a few web pages, which cost each window more than the page under test.
# This list replaces Playwright's own, so it repeats the entries that matter here.
UNWANTED_FEATURES = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI"),
    *("HttpsUpgrades", "MediaRouter", "PaintHolding", "Translate"),
    "SpareRendererForSitePerProcess",  # One more process for each visitor, mostly never used.
    "RenderDocument",  # A new frame for each page.
    "AudioServiceOutOfProcess",
]

# Each of these helpers costs less as a thread of the browser than as a process.
FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]

# With no memory for tiles, pages are styled, laid out and painted as ever, but no pixel is filled.
NO_PIXELS = "--force-gpu-mem-available-mb=1"

# Chromium logs these itself. A stopped server and a page that refuses are things that tests do.
EXPECTED = re.compile(
    r"net::ERR_(CONNECTION_|INTERNET_DISCONNECTED|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)"
    r"|^htmx: .*Failed to fetch"
    r"|WebSocket connection to .* failed"
    r"|status of (400|403|409|410|422|429|503)"
    r"|Cross-Origin-Opener-Policy header has been ignored"
)

# A test taps the moment that a control is there, which the tap guard takes for a slip. So each
# press is dated a minute on, as that of someone who had looked first, and no test has to wait.
LOOKS_FIRST = """
for (const type of ["pointerdown", "pointerup"]) addEventListener(type, (event) => {
    Object.defineProperty(event, "timeStamp", {value: event.timeStamp + 60_000});
}, true)
"""

# Only the violations come back, and as text: Playwright is slow to carry a large object.
RUN_AXE = """async runOnly => {
    const {violations} = await axe.run({runOnly, reporter: "no-passes"});
    return JSON.stringify({violations});
}"""


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def find_headless_shell():
    """The same engine with no browser around it, in which a visit costs a quarter less."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


def launch(playwright, path, *flags):
    flags = [
        *flags,
        *FEWER_PROCESSES,
        f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        f"--disable-features={','.join(UNWANTED_FEATURES)}",
    ]
    return playwright.chromium.launch(executable_path=path, args=flags)


class Visitors:
    def __init__(self, browser, whole_browser):
        """`whole_browser()` gives the one for visitors with permissions, such as notifications."""
        self.browser, self.whole_browser = browser, whole_browser
        self.contexts = []
        self.faults = []

    def visit(
        self, site, path="/", user=None, *, size=TABLET, host="127.0.0.1", hasty=False, **options
    ):
        """`options` are those of a Playwright context. Motion is reduced unless they say not.

        Only a `hasty` visitor's taps meet the tap guard at the time that they are made.
        """
        url = f"http://{host}:{site.port}"
        usual = {
            "base_url": url,
            "viewport": {"width": size[0], "height": size[1]},
            "reduced_motion": "reduce",
            "timezone_id": "UTC",
        }
        browser = self.whole_browser() if "permissions" in options else self.browser
        context = browser.new_context(**usual | options)
        self.contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", self._note)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        if not hasty:
            context.add_init_script(LOOKS_FIRST)
        if user:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": session_key(user), "url": url}])
        page = context.new_page()
        page.goto(path)
        return page

    def leave(self):
        while self.contexts:
            self.contexts.pop().close()

    def _note(self, message):
        # A page that is meant to be missing is fine; a missing script or picture is not.
        missing_page = "status of 404" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not missing_page and not EXPECTED.search(message.text):
            self.faults.append(f"{message.text} at {message.location['url']}")


def assert_accessible(page):
    """No violation of WCAG 2.2 AA, or of axe's best practices."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(json.loads(page.evaluate(RUN_AXE, tags)))
    assert results.violations_count == 0, results.generate_report()


def assert_no_sideways_scroll(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
