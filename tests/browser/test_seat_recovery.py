"""Back to a seat from another browser, and keeping it safe beforehand."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.services import invitations, names
from tests.browser.chromium import (
    PHONE,
    PHONE_IN_SAFARI,
    PHONE_ON_ITS_SIDE,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.driver import TablePage
from tests.browser.test_shared_device import heading, join_as, press
from tests.support.staff import make_admin
from tests.support.tables import in_play, waiting_room


def hand(page):
    return page.locator("#hand [data-card]").evaluate_all("all => all.map(it => it.dataset.card)")


@pytest.mark.parametrize("by_admin", [False, True])
def test_thats_me_gets_a_player_back_to_their_cards(site, sit, visit, by_admin):
    admin, north = make_admin(), names.register(name="North")
    table = in_play(admin, north)
    admins, in_the_app = (sit(table, it, size=PHONE).page for it in (admin, north))
    safari = visit(site, f"/join/{table.token}/", size=PHONE)

    press(safari, "That's me", "link")
    assert_accessible(safari)
    press(safari, "Ask to be let back in")
    number = safari.locator("#number").inner_text()
    expect(admins.locator("#notices")).to_contain_text("North is trying to get back in")
    answering = admins if by_admin else in_the_app
    press(answering, "Answer", "link")
    assert_accessible(answering)
    assert_no_sideways_scroll(answering)
    if by_admin:
        press(admins, number)
    else:
        in_the_app.get_by_label("The number").fill(number)
        press(in_the_app, "Yes, let it in")
    TablePage(answering)
    press(safari, "Go to your seat")

    TablePage(safari)
    assert hand(safari) == hand(in_the_app) != []
    if by_admin:
        press(safari, "Hide")
        expect(safari.locator("#notices")).not_to_contain_text("An admin")
    for size in (PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE):
        safari.set_viewport_size({"width": size[0], "height": size[1]})
        expect(safari.get_by_role("button", name="Not now")).to_be_in_viewport(ratio=1)
    if by_admin:
        safari.reload()
        expect(safari.locator("#notices")).to_contain_text("An admin")


def test_the_askers_page_says_when_a_request_has_run_out_or_met_a_wrong_number(site, visit, host):
    north = names.register(name="North")
    table = in_play(host, north)
    stranger = visit(site, f"/join/{table.token}/as/{north.pk}/", size=PHONE)
    press(stranger, "Ask to be let back in")
    stale = stranger.locator("#number").inner_text()

    north.return_requests.update(expires_at=timezone.now())
    expect(stranger.get_by_text("Your last request has run out")).to_be_visible()
    press(stranger, "Ask again")
    expect(stranger.locator("#number")).to_be_visible()
    norths = visit(site, "/accounts/let-in/", north, size=PHONE)
    norths.get_by_label("The number").fill(stale)
    press(norths, "Yes, let it in")

    expect(stranger.get_by_text("the number did not match")).to_be_visible()
    stranger.goto(table.get_absolute_url())
    assert "/accounts/login/" in stranger.url


def test_a_newcomer_copies_a_link_that_keeps_their_seat_in_another_browser(site, visit, host):
    table = waiting_room(host, size=2)
    app = visit(site, f"/join/{table.token}/", size=PHONE, permissions=["clipboard-read"])
    join_as(app, "North")
    assert_accessible(app)

    press(app, "Get a link")
    press(app, "Copy the link")
    expect(app.get_by_role("status")).to_have_text("Copied.")
    link = app.evaluate("navigator.clipboard.readText()")
    safari = visit(site, link, size=PHONE)
    press(safari, "Sign in")
    press(safari, "Carry on", "link")

    expect(safari.locator("#room")).to_contain_text("North")
    third = visit(site, link, size=PHONE)
    press(third, "Sign in")
    expect(third.get_by_text("That code does not work")).to_be_visible()


def test_a_new_players_password_box_is_on_a_phones_first_screen(site, visit):
    admins = visit(site, "/admin/accounts/user/add/", make_admin())
    admins.locator("[name=name]").fill("North")
    admins.locator("[name=reason]").fill("She asked me to set it up for her, over the telephone.")
    admins.locator("[name=name]").press("Enter")
    phone = visit(site, admins.get_by_label("Open this link").input_value(), size=PHONE_IN_SAFARI)

    press(phone, "Sign in")

    expect(heading(phone)).to_have_text("Welcome, North")
    expect(phone.get_by_label("New password")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_text("over the telephone")).to_have_count(1)


def test_the_admins_invitation_can_be_copied_or_shared(site, visit):
    admin = make_admin()
    token = invitations.make(by=admin).token
    page = visit(site, "/accounts/invitations/", admin, permissions=["clipboard-read"])
    page.evaluate("() => { navigator.share = async ({ text }) => (window.shared = text) }")

    press(page, "Copy the link")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    press(page, "Send it", "link")

    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(f"/accounts/invited/{token}/")
    assert page.evaluate("window.shared").endswith(f" {link}")
