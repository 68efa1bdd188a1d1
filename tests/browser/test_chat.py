"""Bubbles, the dot on the Chat button, the column beside the table, and the call."""

import pytest
from playwright.sync_api import expect

from games.selectors.chat import unread
from games.services import chat, guests
from tests.browser.chromium import (
    DESKTOP,
    EVERY_SCREEN,
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.layout_checks import faults, faults_on_every_screen
from tests.browser.positions import arrange, side
from tests.support.tables import in_play, register, waiting_room

CALL = "https://call.example/j/42"


def say(page, text):
    if not page.get_by_label("Your message").is_visible():
        page.locator(".bar [data-panel=chat]").click()
    page.get_by_label("Your message").fill(text)
    page.get_by_label("Your message").press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("")


def dot(page):
    return page.locator(".bar .unread")


def hold_time(page):
    """So that a bubble stays for as long as the test takes to look at it."""
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            const animation = animate.apply(this, how);
            if (this.matches(".bubble")) animation.pause();
            return animation;
        };
    }""")


def test_a_message_is_a_bubble_by_its_speaker_for_those_who_want_it(sit, host, guest, outsider):
    north = register("North")
    table = in_play(host, guest, north, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    chat.mute(by=host, muted=north)
    reader = sit(table, host, size=PHONE).page
    hold_time(reader)
    speaker, watcher = sit(table, guest).page, sit(table, outsider).page

    chat.say(table_id=table.pk, user=north, text="Hurry up")
    say(speaker, "<b>Tea?</b>")

    bubble = reader.locator(".bubble")
    expect(bubble).to_have_text(["Guest<b>Tea?</b>"])
    expect(reader.locator("#announcer")).to_contain_text("Guest says: <b>Tea?</b>")
    at, face = bubble.bounding_box(), reader.locator("#seat-1 .picture").bounding_box()
    assert 0 <= at["x"] < face["x"] + face["width"] / 2 < at["x"] + at["width"] <= PHONE[0]
    parts = reader.locator("#seat-1 :is(.picture, .who, .score, .holding)")
    foot = max(parts.evaluate_all("all => all.map(it => it.getBoundingClientRect().bottom)"))
    assert face["y"] + face["height"] < at["y"] < foot + 80
    assert "Tea?" not in watcher.content()

    chat.hide(message=table.messages.get(user=guest))
    expect(bubble).to_have_count(0)
    expect(dot(reader)).to_have_count(0)

    say(speaker, "Cake?")
    expect(bubble).to_have_count(1)
    bubble.evaluate("it => it.getAnimations().forEach(animation => animation.finish())")
    expect(bubble).to_have_count(0)
    expect(dot(reader)).to_have_count(1)


def test_a_bubble_covers_nobody_and_leaves_the_hand_in_view(sit, host, guest):
    table = in_play(host, guest, "easy", "easy", game="hand-and-foot", pace=3600)
    books = side("4H 4S 4D 4C 2S", "QH QS QD", "AH AS AD AC AH AS AD")
    arrange(table, "5H 5D 9S KH", books=["9C 9D 9H"], sides=(side(), books, books, books))
    page = sit(table, host).page
    hold_time(page)
    chat.say(table_id=table.pk, user=guest, text="Who has been hoarding all of the sevens?")
    expect(page.locator(".bubble")).to_have_count(1)

    def covered(page):
        page.evaluate("import('/static/table/chat/bubbles.js').then(it => it.paint())")
        parts = (".picture", ".who", ".holding", ".others .book", ".heap .card", ".guide", "#hand")
        found = faults(page, *(["overlapping", f".bubble, #table {it}"] for it in parts))
        return [it for it in found if "bubble" in it] + faults(page, ["outOfView", ["#hand .card"]])

    assert faults_on_every_screen(page, EVERY_SCREEN, covered) == []


def test_reading_on_one_device_puts_the_dot_out_on_another(sit, host, guest):
    table = in_play(host, guest)
    chat.say(table_id=table.pk, user=guest, text="Tea?")
    tablet, phone = sit(table, host).page, sit(table, host, size=PHONE).page
    expect(dot(phone)).to_have_count(1)

    tablet.get_by_role("button", name="Chat, new messages").click()

    expect(dot(phone)).to_have_count(0)
    tablet.locator(".bar [data-panel=chat]").click()
    expect(dot(tablet)).to_have_count(0)


def test_the_waiting_room_counts_a_message_as_read_once_it_is_on_the_screen(
    site, visit, host, guest
):
    table = waiting_room(host, guest)
    chat.say(table_id=table.pk, user=guest, text="Tea?")
    room = visit(site, table.get_absolute_url(), host, size=PHONE)
    expect(room.locator("#chat-lines")).not_to_be_in_viewport()
    assert unread(table.pk, host) == 1

    with room.expect_response(lambda it: it.request.method == "POST" and "news" in it.url):
        room.locator("#chat-lines").scroll_into_view_if_needed()

    assert unread(table.pk, host) == 0


def test_a_reaction_shuts_the_panel_and_leaves_no_dot(sit, host, guest):
    table = in_play(host, guest)
    speaker, reader = sit(table, host, size=PHONE).page, sit(table, guest).page
    hold_time(reader)
    speaker.locator(".bar [data-panel=chat]").click()

    with reader.expect_response(lambda it: it.request.method == "POST" and "news" in it.url):
        speaker.get_by_role("button", name="Applause").click()

    expect(speaker.locator("#panel")).to_be_hidden()
    expect(reader.locator(".bubble")).to_contain_text("👏")
    assert unread(table.pk, guest) == 0


def test_the_chat_sits_beside_the_table_while_there_is_room(sit, host, guest):
    table = in_play(host, guest, game="hand-and-foot", options={"min_players": 2})
    page = sit(table, host, size=DESKTOP).page
    column, box = page.locator("#chat-column"), page.get_by_label("Your message")

    box.fill("Half a thou")
    chat.say(table_id=table.pk, user=guest, text="See https://example.org/scones")
    expect(column.get_by_role("link", name="example.org/scones")).to_be_visible()
    felt = page.locator("#table").bounding_box()
    assert felt["x"] + felt["width"] <= column.bounding_box()["x"]
    assert_accessible(page)
    assert faults_on_every_screen(page, [(1120, 700), (1180, 820)]) == []
    expect(column).to_be_visible()

    page.set_viewport_size({"width": 900, "height": 1440})
    expect(column).to_be_hidden()
    page.locator(".bar [data-panel=chat]").click()
    expect(page.locator("#panel #chat-text")).to_have_value("Half a thou")

    page.set_viewport_size({"width": 1440, "height": 900})
    expect(column.locator("#chat-text")).to_be_visible()
    page.locator(".bar [data-panel=chat]").click()
    page.reload()
    expect(page.locator(".bar [data-panel=chat]")).to_have_attribute("aria-expanded", "false")


@pytest.mark.parametrize("size", [(320, 568), (844, 390)])
def test_a_pinned_call_and_a_new_name_reach_a_player_at_once(sit, host, guest, size):
    table = in_play(host, guest)
    own, other = sit(table, host).page, sit(table, guest, size=size).page
    own.locator(".bar [data-panel=chat]").click()
    own.get_by_text("Pin a video call").click()
    own.get_by_label("The call's link").fill("the usual")
    own.get_by_role("button", name="Pin it").click()
    expect(own.locator("#chat-reply")).to_contain_text("not a web link")
    expect(own.get_by_label("The call's link")).to_have_value("the usual")

    own.get_by_label("The call's link").fill(CALL)
    own.get_by_role("button", name="Pin it").click()

    call = other.get_by_role("link", name="Join the call")
    expect(call).to_have_attribute("href", CALL)
    expect(call).to_be_in_viewport(ratio=1)
    assert_no_sideways_scroll(other)

    own.locator(".bar [data-panel=more]").click()
    own.get_by_text("The host's settings").click()
    own.get_by_label("The table's name").fill("Sunday night")
    own.get_by_role("button", name="Save the settings").click()
    other.wait_for_function("() => document.title.startsWith('Sunday night')")
