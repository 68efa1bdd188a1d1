"""An organiser's first evening, and standings on paper."""

import re

from playwright.sync_api import expect

from clubs.models import Club, Member, Season
from tests.browser.chromium import PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.clubs import club_of, scored


def test_an_organiser_starts_a_club_and_a_newcomer_claims_a_place_by_its_slip(site, visit, host):
    page = visit(site, "/", host, size=PHONE)
    page.get_by_role("link", name="Clubs").click()
    page.get_by_label("The club’s name").fill("Tuesday Club")
    page.get_by_role("button", name="Start the club").click()
    page.get_by_role("link", name="Add names").click()
    page.get_by_label("Type or paste").fill("Our members:\n1. Ann Lee\n2. Bob Ray\n\n3. ann lee")
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_text("2 new names")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Add them").click()
    page.get_by_role("link", name="Print 2 personal slips").click()
    page.wait_for_function("() => document.querySelector('.slips img')?.naturalWidth > 0")
    link = page.locator(".slips code").first.inner_text()
    scored(Club.objects.get(), (["Ann Lee", host], 12_345), (["Bob Ray", "Teapot"], -400))

    ann = visit(site, link[link.index("/clubs/") :], size=PHONE)
    ann.get_by_role("button", name="Carry on").click()
    ann.get_by_role("button", name="Claim my place as Ann Lee").click()
    expect(ann.locator("#last-results")).to_be_visible()
    assert_accessible(ann)
    ann.get_by_role("link", name="Standings", exact=True).click()

    expect(ann.locator("#standings .own")).to_contain_text("12,345")
    assert_accessible(ann)
    assert_no_sideways_scroll(ann)


def test_a_crowned_season_prints_on_one_sheet_at_the_fullest_of_each_layout(site, visit, host):
    club = club_of(host)
    names = (f"Margaret Fitzgerald-Baines {n}" for n in range(250))
    ids = [it.pk for it in Member.objects.bulk_create(Member(club=club, name=it) for it in names)]
    page = visit(site, "/clubs/", host)

    for size in (26, 55, 130, 250):
        lines = [[pk, size - n, size - n, 12_345 * (size - n), 19_990] for n, pk in enumerate(ids)]
        season = Season.objects.create(
            club=club,
            name="Winter",
            least_games=3,
            closed_at=club.created_at,
            final={"hand-and-foot": lines[:size]},
        )
        page.goto(season.get_absolute_url())
        expect(page.locator("#standings tbody a")).to_have_count(size)
        # Letter is the shorter sheet, and A4 the narrower.
        sheet = page.pdf(width="210mm", height="11in")
        assert len(re.findall(rb"/Type\s*/Page\b", sheet)) == 1, size
