"""A score pad with no signal: its offline copy, its waiting rounds, and whose they are."""

import pytest
from django.conf import settings
from playwright.sync_api import Error, expect

from scorepad.models import Entry, Pad
from tests.browser.chromium import HOME_NETWORK_HOST, PHONE_IN_SAFARI, assert_accessible
from tests.support.pads import pad_of, standing, write
from tests.support.processes import wait_until
from tests.support.sockets import session_key

HAS_A_COPY = """async ([path, text]) => {
    const registration = await navigator.serviceWorker.getRegistration();
    if (registration?.active?.state !== "activated") return false;
    return Boolean((await (await caches.match(path))?.text())?.includes(text));
}"""


def wait_for_copy(page, pad, text=""):
    wait_until(lambda: page.evaluate(HAS_A_COPY, [pad.get_absolute_url(), text]), "the copy")


def wait_for_no_copy(page):
    wait_until(lambda: page.evaluate("() => caches.keys()") == [], "the copy to go")


def save_round(page, number, *scores):
    page.get_by_role("link", name=f"Score round {number}").click()
    page.get_by_role("radio", name="Just the score").check()
    for box, score in zip(page.locator(".box.score input").all(), scores, strict=True):
        box.fill(str(score))
    page.locator("#save").click()
    expect(page.locator(f"#kept [data-number='{number - 1}']")).to_be_visible()


def become(page, user):
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)}
    page.context.add_cookies([cookie | {"url": "/".join(page.url.split("/")[:3]) + "/"}])


def test_a_reload_with_no_signal_opens_the_pad_until_its_keeper_signs_out(site, visit, host):
    pad = pad_of(host)
    phone = visit(site, pad.get_absolute_url(), host, size=PHONE_IN_SAFARI)
    write(host, pad, 0, 1235, 20, 30)
    wait_for_copy(phone, pad, "1,235")
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")

    phone.context.set_offline(True)
    copy = phone.reload()

    assert "default-src 'self'" in copy.headers["content-security-policy"]
    expect(phone.locator("#no-signal")).to_be_visible()
    expect(phone.locator("#totals")).to_contain_text("1,235")
    save_round(phone, 2, 100, 200, 300)
    phone.reload()
    expect(phone.locator("#kept .kept")).to_have_count(1)

    phone.context.set_offline(False)
    expect(phone.locator("#totals")).to_contain_text("1,335")

    phone.goto("/accounts/logout/")
    phone.locator("main").get_by_role("button", name="Sign out").click()
    expect(phone.locator("meta[name=pads]")).to_have_attribute("data-person", "")
    wait_for_no_copy(phone)
    phone.context.set_offline(True)
    with pytest.raises(Error, match="net::ERR_"):
        phone.goto(pad.get_absolute_url())


def test_a_copy_goes_when_someone_else_is_signed_in_or_the_pad_has_gone(site, visit, host, guest):
    pad, other = pad_of(host), pad_of(guest)
    tablet = visit(site, pad.get_absolute_url(), host)
    wait_for_copy(tablet, pad)

    become(tablet, guest)
    tablet.goto("/")
    wait_for_no_copy(tablet)

    tablet.goto(other.get_absolute_url())
    wait_for_copy(tablet, other)
    tablet.goto("/")
    Pad.objects.filter(pk=other.pk).delete()
    tablet.goto(other.get_absolute_url())
    wait_for_no_copy(tablet)


def test_waiting_rounds_go_from_any_page_but_only_their_writers(site, visit, host, guest):
    pad = pad_of(host)
    Pad.objects.update(name="Gran’s <b>birthday")
    phone = visit(site, pad.get_absolute_url(), host, size=PHONE_IN_SAFARI, host=HOME_NETWORK_HOST)
    phone.route("**/rounds/*/", lambda route: route.abort("connectionreset"))
    save_round(phone, 1, 10, 20, 30)
    save_round(phone, 2, "1o0", 200, 300)
    save_round(phone, 3, 1000, 2000, 3000)
    notices = phone.locator("#waiting-rounds .notice")

    phone.goto("/")
    expect(notices.locator("bdi")).to_have_text(["Gran’s <b>birthday"] * 3)
    assert_accessible(phone)

    become(phone, guest)
    phone.reload()
    phone.unroute("**/rounds/*/")
    phone.reload()
    expect(notices).to_have_count(0)
    assert not Entry.objects.exists()

    become(phone, host)
    with phone.expect_response("**/rounds/2/"):
        phone.goto("/clubs/")
    assert standing(pad).totals == [10, 20, 30]

    phone.goto("/")
    expect(notices.locator("bdi")).to_have_text(["Gran’s <b>birthday"] * 2)
    notices.get_by_role("link", name="Look at it").click()
    phone.locator(".box.score input").first.fill("100")
    phone.locator("#save").click()
    expect(phone.locator("#totals")).to_contain_text("1,110")
