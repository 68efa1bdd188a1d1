"""A score pad on a phone with a poor signal."""

from playwright.sync_api import expect

from scorepad.models import Entry, Pad
from tests.browser.chromium import PHONE_IN_SAFARI, assert_accessible, assert_no_sideways_scroll
from tests.support.pads import pad_of, standing, write


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def lose_the_answer(route):
    route.fetch()
    route.abort("connectionreset")


def test_a_round_outlives_a_reload_and_no_signal_and_a_late_one_conflicts(site, visit, host):
    phone = visit(site, "/pad/?game=castelino", host, size=PHONE_IN_SAFARI)
    for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1):
        phone.get_by_label(f"Player {seat}").fill(name)
    phone.get_by_role("navigation", name="Game").get_by_text("Hand and Foot").click()
    phone.locator("[name=rules][value=partners]").check()
    expect(phone.get_by_text("Ann and Cy against Bo and Di.")).to_be_visible()
    press(phone, "Start the pad")
    follow(phone, "Score round 1")
    pad = Pad.objects.get()
    ours, theirs = (phone.get_by_role("group", name=it) for it in ("Ann and Cy", "Bo and Di"))

    phone.get_by_role("radio", name="Ann").check()
    ours.get_by_label("More: Red books").dblclick()
    ours.get_by_label("Points in cards").fill("300")
    theirs.get_by_label("Points in other cards").fill("85")
    phone.reload()
    expect(ours).to_contain_text("+1,400")
    press(phone, "Save round 1")
    expect(phone.locator("#objection")).to_contain_text("Going out takes")
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)

    phone.context.set_offline(True)
    press(phone, "Put it right")
    ours.get_by_label("More: Black books").click()
    press(phone, "Save round 1")
    expect(phone.get_by_text("Round 1 is kept on this device")).to_be_visible()
    expect(phone.get_by_role("link", name="Score round 2")).to_be_visible()

    follower = visit(site, pad.follow_path)
    phone.route("**/rounds/0/", lose_the_answer, times=1)
    phone.context.set_offline(False)
    expect(follower.locator("#totals")).to_contain_text("1,700")
    phone.reload()
    expect(phone.locator("#kept")).to_be_empty()
    assert Entry.objects.count() == 1

    phone.context.set_offline(True)
    phone.locator("summary", has_text="Round 1").first.click()
    follow(phone, "Correct round 1")
    theirs.get_by_label("Points in other cards").fill("95")
    press(phone, "Save round 1")
    expect(phone.get_by_text("Round 1 is kept on this device")).to_be_visible()
    write(host, pad, 0, 1800, -85)
    phone.context.set_offline(False)

    conflict = phone.locator("form", has_text="Round 1 has two versions")
    expect(conflict).to_contain_text("+1,800")
    expect(conflict).to_contain_text("−95")
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)
    press(phone, "Use the later one")
    expect(follower.locator("#totals")).to_contain_text("−95")
    assert (standing(pad).totals, Entry.objects.count()) == ([1700, -95], 3)


def test_the_steppers_and_the_sign_work_on_the_whole_of_a_sum(site, visit, host):
    pad = pad_of(host)
    phone = visit(site, f"{pad.get_absolute_url()}#round-1", host, size=PHONE_IN_SAFARI)
    ann = phone.get_by_role("group", name="Ann")

    def after(typed, box, key):
        box.fill(typed)
        key.click()
        return box.input_value()

    phone.get_by_role("radio", name="Card by card").check()
    dial = ann.locator(".box.count:visible").last
    box, fewer, more = dial.locator("input"), *dial.locator("button").all()
    assert after("10+10+10", box, more) == "31"
    assert after("10 + 5 − 2", box, fewer) == "12"
    assert after("1o", box, more) == "1o"

    phone.get_by_role("radio", name="Just the score").check()
    box, sign = ann.locator(".box.score input"), ann.get_by_label("Change the sign")
    assert [after(it, box, sign) for it in ("", "-", "-300+45")] == ["-", "", "300-45"]
    for each in phone.locator(".box.score input").all():
        each.fill("0")
    after("300+45", box, sign)
    expect(ann.locator("[data-sum]")).to_have_text("−345")

    box.fill("")
    plus = ann.get_by_role("button", name="Add another number")
    plus.click()
    for digits in ("120", "85"):
        phone.keyboard.type(digits)
        plus.dblclick()
    phone.keyboard.type("5")
    expect(box).to_have_value("120+85+5")
    expect(ann.locator("[data-sum]")).to_have_text("+210")
