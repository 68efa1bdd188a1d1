"""An organiser plans second and fourth Tuesdays, calls one off, and gets the list to ring."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from clubs.models import Member, Night
from clubs.recurrence import Pattern
from tests.browser.chromium import PHONE_IN_SAFARI, assert_accessible, assert_no_sideways_scroll
from tests.support.clubs import club_of


def test_a_repeat_shows_its_dates_and_one_is_called_off(start_site, visit, host):
    club = club_of(host, "Ann")
    Member.objects.filter(name="Ann").update(phone="01632 960123")
    soon = timezone.now().date() + timedelta(days=3)
    days = Pattern(soon + timedelta(days=(1 - soon.weekday()) % 7), "monthly", (2, 4))
    first, second, *_ = days.dates(soon + timedelta(days=90))
    desk = visit(start_site(), f"/clubs/{club.pk}/nights/new/", host, size=PHONE_IN_SAFARI)

    desk.get_by_label("Day", exact=True).fill(str(first))
    desk.get_by_label("In certain weeks of the month").check()
    desk.get_by_label("Second", exact=True).check()
    desk.get_by_label("Fourth", exact=True).check()
    expect(desk.locator("#dates")).to_contain_text(f"{first:%B}, {second.day} {second:%B}")
    desk.get_by_role("button", name="Plan it").click()
    desk.get_by_text("Call it off", exact=True).click()
    desk.locator("#off-reason").fill("The hall is being painted.")
    desk.get_by_role("button", name="Just this night").click()

    expect(desk.locator("#to-ring")).to_contain_text("01632 960123")
    assert Night.objects.get(called_off=True).reason == "The hall is being painted."
    assert_no_sideways_scroll(desk)
    assert_accessible(desk)
