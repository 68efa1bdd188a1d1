"""From the coach's page to a practice table and back, on phones and a tablet."""

from django.db import transaction
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.chromium import (
    PHONE_IN_SAFARI,
    PHONE_ON_ITS_SIDE,
    TABLET,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.driver import TablePage
from tests.browser.layout_checks import faults_on_every_screen, resize
from tests.support.coach_reviews import ever_worse, judged_by, reviewed
from tests.support.tables import in_play, play_round

SCREENS = (TABLET, PHONE_ON_ITS_SIDE, PHONE_IN_SAFARI)


def test_a_verdict_and_its_practice_fit_each_screen(site, visit, host, guest):
    table = in_play(host, guest)
    play_round(table)
    with transaction.atomic(), judged_by(ever_worse):  # The server never sees it waiting.
        reviewed(host, table)
    page = visit(site, reverse("round-coach", args=[table.pk, 0]), host)

    for size in SCREENS:
        resize(page, size)
        expect(page.locator("#verdict-title")).to_be_in_viewport(ratio=1)
        assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".findings [aria-current]")).to_contain_text("Second")
    page.get_by_role("button", name="Try again from here").click()

    TablePage(page)
    assert faults_on_every_screen(page, SCREENS, in_view=["#practice .button"]) == []
    page.get_by_role("link", name="Back to the coach").click()
    expect(page.locator(".findings [aria-current]")).to_contain_text("Second")
