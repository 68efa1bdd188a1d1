"""A table that changes while you look at it, and a connection that cannot be relied on."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.services import guests
from games.storage import store
from tests.browser.chromium import PHONE, UPRIGHT_TABLET, assert_accessible
from tests.browser.driver import play_on
from tests.browser.positions import arrange, side
from tests.support.tables import in_play, play_game, play_move, register, wind_on


def lose_messages(player, kind):
    """From now on, socket messages of this type go missing, whichever way they travel."""

    def relay(browser_end):
        server_end = browser_end.connect_to_server()
        for source, sink in ((browser_end, server_end), (server_end, browser_end)):
            source.on_message(
                lambda text, sink=sink: json.loads(text)["type"] == kind or sink.send(text)
            )

    player.page.route_web_socket("**/ws/tables/**", relay)
    player.page.reload()
    player.settle()


def test_a_push_keeps_selection_staging_focus_and_place(sit, host, guest, third):
    others = [register(name) for name in ("North", "East", "South")]
    table = in_play(host, guest, third, *others, game="hand-and-foot")
    sides = (side(), *[side("KH KS KD")] * 5)
    arrange(table, "AH AS AD 5S 9H 9H", turn=1, sides=sides)
    waiting, mover = sit(table, host, size=PHONE), sit(table, guest)
    page = waiting.page
    waiting.choose("AH", "AS", "AD")
    waiting.tap("new")
    second_nine = page.locator("#hand [data-card='9H']").last
    second_nine.click()
    place = second_nine.bounding_box()

    mover.tap("stock")
    waiting.settle(version=1)

    expect(second_nine).to_have_attribute("aria-pressed", "true")
    expect(second_nine).to_be_focused()
    expect(page.locator("#meter")).to_have_text("60 of 50")
    assert second_nine.bounding_box() == place
    expect(page.locator("#announcer p")).to_have_text(["Guest drew two cards."])
    expect(page.locator("#seat-1 .presence")).to_have_text("here")
    expect(page.locator("#seat-2 .presence")).to_have_text("away")


def test_a_stale_tab_is_told_and_catches_up(sit, host, guest):
    table = arrange(in_play(host, guest), "4S 6S 9H")
    stale, fresh = sit(table, host), sit(table, host)
    lose_messages(stale, "update")
    stale.choose("4S")
    stale.settle()
    fresh.choose("9H")
    fresh.tap("stock")

    stale.tap("stock")

    expect(stale.page.locator(".guide")).to_have_attribute("data-tone", "refusal")
    expect(stale.page.locator("#pile .card")).to_have_attribute("data-card", "9H")
    assert store.load(table.pk).version == 1


def test_a_refusal_gives_way_to_the_turn_that_came_while_the_line_was_down(site, sit, host, guest):
    table = in_play(host, guest)
    player = sit(table, guest)
    guide = player.page.locator(".guide")
    expect(player.page.get_by_role("button", name="Kept waiting?")).to_be_visible()
    player.tap("stock")
    expect(guide).to_have_attribute("data-tone", "refusal")

    site.stop()
    play_move(table)
    site.start()

    expect(player.page.locator("#prompt")).to_contain_text("Your turn")
    expect(guide).to_have_attribute("data-tone", "turn")
    expect(player.page.get_by_role("button", name="Kept waiting?")).to_be_hidden()


def test_a_staged_melt_holds_still_and_outlasts_the_panel_and_the_rules(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot")
    arrange(table, "4S 4H 5S 5H 6S 6H 7S 7H 8S 8H 9H 9H AH AS AD AD", drawn=True)
    player = sit(table, host, size=PHONE)
    page, stock = player.page, player.page.locator("#stock")
    place = stock.bounding_box()
    player.choose("AH", "AS", "AD", "AD")
    player.tap("new")
    player.choose("9H")
    assert stock.bounding_box()["y"] == pytest.approx(place["y"], abs=10)

    page.get_by_role("button", name="Scores").first.click()
    page.go_back()
    expect(page.locator("#panel")).to_be_hidden()
    page.get_by_role("link", name="Rules").click()
    page.go_back()

    expect(page.locator("#meter")).to_have_text("80 of 50")
    assert player.selection() == ["9H"]


def test_a_move_that_the_socket_loses_is_posted(sit, host, guest):
    table = arrange(in_play(host, guest), "4S 6S 9H")
    player = sit(table, host)
    lose_messages(player, "move")

    player.choose("9H")
    with player.page.expect_response("**/move/"):
        player.tap("stock")

    expect(player.page.locator("#pile .card")).to_have_attribute("data-card", "9H")


def test_coming_back_tells_what_happened_since_your_last_turn(site, sit, host, guest, third):
    table = in_play(host, guest, third)
    play_move(table)
    page = sit(table, host).page

    site.stop()
    play_move(table)
    play_move(table)
    site.start()

    expect(page.locator("#since li")).to_contain_text(["Guest threw", "Third threw"])
    expect(page.locator("#since")).to_be_visible()
    expect(page.locator("#prompt")).to_contain_text("Your turn.")
    assert_accessible(page)


def test_a_bot_stands_in_after_two_timeouts_until_the_seat_is_taken_back(sit, host, guest):
    table = in_play(host, guest, pace=600)
    absent, present = sit(table, host), sit(table, guest)
    wind_on(table, timedelta(seconds=500))
    expect(absent.page.locator("#clock")).to_contain_text("Only")

    wind_on(table, timedelta(seconds=101))
    expect(present.page.locator("#latest")).to_contain_text("A bot playing for Host")
    play_on(table, {guest.pk: present}, until=lambda snapshot: snapshot.turn == 0)
    wind_on(table, timedelta(seconds=601))
    expect(present.page.locator("#seat-0")).to_contain_text("bot standing in")
    assert_accessible(absent.page)

    absent.page.get_by_role("button", name="Take my seat back").click()

    expect(present.page.locator("#seat-0 .presence")).to_have_text("here")
    expect(absent.page.locator("#banner")).to_be_empty()


def test_players_pause_and_chat_from_the_panel_while_a_spectator_watches(
    sit, host, guest, outsider
):
    table = in_play(host, guest, spectators=True, listed=True)
    guests.watch(table_id=table.pk, user=outsider)
    first, second, watcher = (
        sit(table, user, size=UPRIGHT_TABLET).page for user in (host, guest, outsider)
    )

    first.locator(".bar [data-panel=more]").click()
    first.get_by_role("button", name="Pause the table").click()
    expect(watcher.locator("#prompt")).to_contain_text("paused")
    second.get_by_role("button", name="Resume the game").click()
    expect(watcher.locator("#prompt")).to_have_text("You are watching. Waiting for Host to play.")
    expect(watcher.locator("#hand")).to_have_count(0)
    assert_accessible(watcher)

    second.wait_for_selector("body[data-connected]")
    first.locator("#panel [data-panel=chat]").click()
    first.get_by_label("Your message").fill("Tea?")
    first.get_by_role("button", name="Send", exact=True).click()
    expect(first.locator("#chat-lines")).to_contain_text("Tea?")
    first.get_by_label("Your message").fill("Half a thou")
    second.get_by_role("button", name="Chat, new messages").click()
    second.get_by_label("Your message").fill("Please")
    second.get_by_label("Your message").press("Enter")
    expect(first.locator("#chat-lines")).to_contain_text("Please")
    expect(first.get_by_label("Your message")).to_have_value("Half a thou")


def test_a_rematch_takes_everyone_at_the_standings_along(sit, host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    first, second = sit(table, host), sit(table, guest)
    first.dismiss_results()
    second.dismiss_results()
    assert_accessible(second.page)

    with second.page.expect_navigation():
        first.page.get_by_role("button", name="Play again").click()

    assert second.page.url.endswith(f"/tables/{store.load(table.pk).rematch_id}/")


def test_cards_fly_and_a_closed_book_is_cheered_but_nothing_moves_under_reduced_motion(
    sit, host, guest, third
):
    table = in_play(host, guest, third, game="hand-and-foot")
    arrange(table, "KH 5S 6S", books=["KH " * 6], drawn=True)
    still, lively = sit(table, host), sit(table, guest, reduced_motion="no-preference")
    for player in (still, lively):
        player.page.evaluate(
            """() => new MutationObserver(changes => {
                const added = changes.flatMap(change => [...change.addedNodes]);
                window.seen = [...window.seen ?? [], ...added.map(node => node.textContent)];
            }).observe(document.querySelector("#air"), {childList: true})"""
        )

    still.choose("KH")
    still.tap("book-0")
    lively.settle(version=1)

    assert still.page.evaluate("seen") == ["A red book!"]
    assert {"A red book!", "K"} <= set(lively.page.evaluate("seen"))


def test_the_deal_is_acted_out_once_and_a_foot_flies_to_its_hand(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot")
    arrange(table, "KH", books=["KH " * 3], drawn=True)
    player = sit(table, host, reduced_motion="no-preference")
    page = player.page
    page.add_init_script(
        """window.backs = 0;
        new MutationObserver(changes => {
            const added = changes.flatMap(change => [...change.addedNodes]);
            backs += added.filter(node => node.matches?.("#air > .back")).length;
        }).observe(document, {childList: true, subtree: true})"""
    )

    def backs_on_loading():
        page.reload()
        player.settle()
        return page.evaluate("backs")

    page.evaluate("sessionStorage.clear()")
    assert backs_on_loading() > table.size
    assert backs_on_loading() == 0

    player.choose("KH")
    player.tap("book-0")
    player.agree()
    player.settle(version=1)
    assert page.evaluate("backs") > 0
