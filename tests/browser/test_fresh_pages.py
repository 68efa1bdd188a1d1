"""A page that keeps itself fresh shows no error page, and catches up once the server is back."""

import re
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from accounts.services import names, seat_recovery
from clubs.services import clubs
from games.services import last_round
from tests.support.http_pages import Visitor
from tests.support.tables import in_play

BAD_GATEWAY = {"status": 502, "content_type": "text/html", "body": "<h1>Bad gateway</h1>"}


def fail_once(page, url):
    page.route(url, lambda route: route.fulfill(**BAD_GATEWAY), times=1)
    return page.expect_response(lambda it: it.status == 502)


def take_its_console_error(visit):
    """Chromium logs the 502, which the fixture would count as a fault. No other is allowed."""
    (fault,) = visit.__self__.faults
    assert "502" in fault
    visit.__self__.faults.clear()


def test_a_page_that_polls_outlives_a_bad_gateway(site, visit, host):
    north = names.register(name="North")
    page = visit(site, f"/join/{in_play(host, north).token}/as/{north.pk}/")
    page.locator("[name=ask]").click()
    expect(page.locator("#number")).to_be_visible()

    with fail_once(page, page.url):
        pass
    north.return_requests.update(expires_at=timezone.now())

    expect(page.locator("[name=ask]")).to_be_visible()
    take_its_console_error(visit)


def test_a_part_that_missed_its_news_asks_again(site, visit, host):
    page = visit(site, "/", host)
    page.wait_for_load_state("networkidle")
    page.evaluate("document.getElementById('home').append('Out of date')")

    with fail_once(page, page.url):
        page.evaluate("document.dispatchEvent(new Event('refresh'))")

    expect(page.locator("#home")).not_to_contain_text("Out of date")
    take_its_console_error(visit)


def test_requests_to_get_back_in_are_one_notice_until_the_answer(site, sit, visit, host):
    north = names.register(name="North")
    table = in_play(host, north)
    seat_recovery.ask(user=north)
    pages = [sit(table, it).page for it in (host, north)]

    for _ in range(2):
        Visitor(site.url).submit(f"/join/{table.token}/as/{north.pk}/", ask="")
    for page in pages:
        expect(page.locator("#notices p.notice[data-cause]:not([id])")).to_have_count(1)
        expect(page.locator("#notices [data-cause]")).to_have_count(1)

    answering = visit(site, "/accounts/let-in/", north)
    answering.get_by_label("The number").fill(str(north.return_requests.first().number))
    answering.get_by_label("The number").press("Enter")
    for page in pages:
        expect(page.locator("#notices [data-cause]")).to_have_count(0)


def test_a_suspension_is_told_on_a_page_of_its_own_and_never_inside_the_table(sit, host, guest):
    table = in_play(host, guest)
    last_round.agree(table_id=table.pk, user=guest, number=0)
    page = sit(table, host).page
    page.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector("#page main, #panel main")) sessionStorage.nested = "yes";
        }).observe(document.body, {subtree: true, childList: true})"""
    )
    # Not through the service, whose word over the socket would come before the taps.
    User.objects.filter(pk=host.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    with page.expect_response(lambda it: it.request.is_navigation_request()) as arrival:
        page.evaluate(
            """() => ["[data-panel=scores]", "#last-round-question button"]
                .forEach((it) => document.querySelector(it).click())"""
        )

    assert arrival.value.status == 403
    expect(page.locator("#table")).to_have_count(0)
    assert page.evaluate("sessionStorage.nested") is None


def test_the_sign_in_page_is_never_swapped_in_as_the_answer_to_a_post(site, visit, host):
    page = visit(site, reverse("night-plan", args=[clubs.start(user=host, name="Oak").pk]), host)
    Session.objects.all().delete()

    page.locator("#night-form").dispatch_event("change")

    expect(page).to_have_url(re.compile(reverse("account_login")))
