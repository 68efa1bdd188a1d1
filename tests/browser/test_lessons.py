from playwright.sync_api import expect

from games.catalogue import LESSONS
from games.lessons.lesson import NOT_THIS_MOVE, Own
from tests.browser.chromium import PHONE_IN_SAFARI, assert_accessible
from tests.browser.driver import ByTouch
from tests.browser.layout_checks import faults_of_the_table
from tests.support.tables import in_play, waiting_room


def test_a_guest_learns_by_tapping_what_is_pointed_out_and_goes_back(site, visit, host, guest):
    room = waiting_room(host, guest, game="hand-and-foot", size=3, options={"eight_points": 10})
    page = visit(site, room.get_absolute_url(), guest, size=PHONE_IN_SAFARI, has_touch=True)
    page.get_by_role("link", name="Teach me").tap()
    page.get_by_role("button", name="Start the lesson").tap()
    learner, script = ByTouch(page), LESSONS["hand-and-foot"].script

    learner.choose("3H")
    expect(page.locator("#advice")).to_contain_text("three of hearts is not needed")
    assert learner.selection() == []
    for number, step in enumerate(it for due in script if isinstance(due, Own) for it in due.steps):
        expect(page.locator("#prompt .step:not([hidden])")).to_contain_text(step.do)
        if number == 2:
            page.reload()
            expect(page.locator("#prompt .step:visible")).to_contain_text(step.do)
            learner.tap("put-back")
            expect(page.locator("#advice")).to_have_text(f"{NOT_THIS_MOVE} {step.do}")
        for left in range(len(step.cards), 0, -1):
            expect(page.locator(".wanted")).to_have_count(left)
            learner.press(".wanted")
        expect(page.locator(".pointed")).to_have_attribute("data-target", step.target)
        if number == 2:
            assert faults_of_the_table(page, in_view=[".pointed"]) == []
            assert_accessible(page)
        learner.press(".pointed")

    page.get_by_role("link", name="Finish the lesson").tap()
    expect(page.locator("#differences li")).to_contain_text("10")
    page.get_by_role("link", name="Back to your table").tap()
    expect(page.locator("#room")).to_be_visible()


def test_a_beginner_has_points_and_meanings_at_any_table(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot", words={"say_melt": "meld"})
    player = sit(table, host)
    page = player.page
    player.tap("stock")

    page.locator("#prompt").get_by_role("button", name="meld").click()
    expect(page.locator("#meaning")).to_contain_text("50, 90, 120 and 150")
    player.press("#meaning button")
    expect(page.locator(".points")).to_have_count(0)
    player.press(".bar [data-panel=more]")
    player.press("#panel [data-panel=options]")
    page.get_by_label("Points on the cards").check()
    page.get_by_label("Tap a term").uncheck()

    expect(page.locator("#hand .points")).to_have_count(13)
    expect(page.locator(".term")).to_have_count(0)
