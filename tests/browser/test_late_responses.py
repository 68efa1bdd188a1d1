"""An action's answer is held back until its news has come, and still has the last word."""

from playwright.sync_api import expect

from tests.browser.driver import TablePage
from tests.support.pads import pad_of
from tests.support.processes import wait_until
from tests.support.tables import in_play

# A page on its way out answers no question of Playwright's, so it tells of what it hears and does.
TELLING = """
const parse = JSON.parse;
JSON.parse = (text) => {
    const message = parse(text);
    if (message?.type === "gone") setTimeout(() => console.log("heard: gone"));
    return message;
};
const { fetch } = window;
window.fetch = async (...asked) => {
    const response = await fetch(...asked);
    const tell = () => console.log(`heard: ${response.status}`);
    response.clone().text().then(() => setTimeout(tell, 50));
    return response;
};
"""


def hold(page, path, method):
    """Gives a function that waits for the next such request, and gives it unanswered."""
    held = []

    def keep(route):
        if route.request.method != method or held:
            return route.fallback()
        return held.append(route)

    def caught():
        # Playwright calls `keep` only while it is asked something.
        return wait_until(lambda: held or page.wait_for_timeout(20), path)[0]

    page.route(path, keep)
    return caught


def hearing(page, what):
    return page.expect_console_message(lambda message: message.text == f"heard: {what}")


def test_news_and_background_requests_wait_for_an_actions_own_answer(site, visit, host, guest):
    table, pad = in_play(host, guest), pad_of(guest)
    page = visit(site, "/privacy/", guest)
    page.add_init_script(TELLING)

    # By htmx. The socket says `gone`, and a refresh meets "not found", before the next page.
    page.goto(table.get_absolute_url())
    TablePage(page).press(".bar [data-panel=more]")
    page.locator("summary", has_text="Leave this game for good").click()
    leaving = hold(page, "**/leave/", "POST")
    page.get_by_role("button", name="Yes, leave for good").click()
    with hearing(page, "gone"):
        answer = leaving().fetch()
    expect(page.locator("#gone")).to_be_hidden()
    with hearing(page, 404):
        page.evaluate("document.dispatchEvent(new Event('table-changed'))")
    leaving().fulfill(response=answer)
    expect(page.get_by_text("You have left the table")).to_be_visible()

    # By a plain form. The pad's page finds it gone, which it would otherwise reload to say.
    page.goto(pad.get_absolute_url())
    for summary in ("Change or end the game", "Delete this pad"):
        page.locator("summary", has_text=summary).click()
    deleting = hold(page, "**/delete/", "POST")
    page.get_by_role("button", name="Yes, delete it").click(no_wait_after=True)
    with hearing(page, 404):
        answer = deleting().fetch(max_redirects=0)
    deleting().fulfill(response=answer)
    expect(page.get_by_text("The pad has been deleted")).to_be_visible()
