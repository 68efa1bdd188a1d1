"""No test works a page whose scripts are still on their way.

Playwright waits for a control to show, and after a click for the next page to begin. A person is
slower than the rest of that page, but on a busy machine a test is not.
"""

from functools import wraps

from playwright.sync_api import Locator

ACTIONS = ("check", "click", "dblclick", "fill", "press", "select_option", "tap", "uncheck")


def act_on_loaded_pages(patch):
    for name in ACTIONS:
        patch.setattr(Locator, name, _between_loads(getattr(Locator, name)))


def _between_loads(act):
    @wraps(act)
    def acting(locator, *arguments, **options):
        __tracebackhide__ = True
        locator.page.wait_for_load_state()
        result = act(locator, *arguments, **options)
        if not options.get("no_wait_after"):
            locator.page.wait_for_load_state()
        return result

    return acting
