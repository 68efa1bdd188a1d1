"""Real browsers at a real server. A console error or a breach of the CSP fails the test."""

from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import NO_PIXELS, Visitors, find_chromium, find_headless_shell, launch
from tests.browser.driver import TablePage
from tests.browser.other_browsers import firefox, other_browser, start_browser, webkit  # noqa: F401
from tests.browser.page_load import act_on_loaded_pages
from tests.support.needs import need

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def start_chromium(pytestconfig):
    """Starts each program once, when it is first wanted."""
    usual = need(find_chromium(), "Install Chromium (apt install chromium), or set CHROMIUM.")
    flags = [NO_PIXELS] if pytestconfig.getoption("no_pixels") else []
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would mistake for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        act_on_loaded_pages(patch)
        started = cache(lambda path: launch(playwright, path, *flags))
        yield lambda path=None: started(path or usual)


@pytest.fixture(scope="package")
def browser(start_chromium):
    return start_chromium(find_headless_shell())


@pytest.fixture
def visit(browser, start_chromium, transactional_db):
    """`visit(site, "/path/", user, size=PHONE)` gives a page in a browser of its own."""
    visitors = Visitors(browser, start_chromium)
    yield visitors.visit
    visitors.leave()
    assert visitors.faults == []


@pytest.fixture
def sit(site, visit):
    """`sit(table, user, size=PHONE)` opens a table's page, and waits until it is connected."""
    return lambda table, user, **options: TablePage(
        visit(site, table.get_absolute_url(), user, **options)
    )
