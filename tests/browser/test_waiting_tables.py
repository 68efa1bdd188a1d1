"""Pages that change by themselves when a table wants someone."""

from datetime import timedelta

from playwright.sync_api import expect

from games.selectors import waits
from games.services import seating, tables
from games.storage import store
from tests.browser.chromium import PHONE
from tests.support.tables import in_play, waiting_room, wind_on


def test_agree_appears_in_an_open_panel_and_the_others_are_asked(sit, host, guest, third):
    table = in_play(host, guest, third)
    asker, asked = sit(table, guest, size=PHONE).page, sit(table, third, size=PHONE).page
    asker.locator("#kept-waiting").click()
    expect(asker.locator("#waiting-for")).to_contain_text("Once you have waited two minutes")

    wind_on(table, waits.SHORTEST_WAIT - waits.waited(store.load(table.pk)) - timedelta(seconds=7))
    asker.locator("#agree").click()

    asked.locator("#stand-in-question").get_by_role("button", name="Agree").click()
    expect(asked.locator("#stand-in-question")).to_have_count(0)
    assert store.load(table.pk).players[0].has_stand_in


def test_a_page_left_alone_says_so_when_it_connects_again(site, sit, visit, host, guest):
    table = in_play(host, guest)
    watcher, idler = sit(table, guest).page, sit(table, host).page
    expect(watcher.locator("#kept-waiting")).to_be_hidden()

    idler.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600000 }")
    site.stop()
    site.start()
    expect(idler.locator("body[data-connected]")).to_be_visible()
    expect(watcher.locator("#kept-waiting")).to_be_visible()

    idler.mouse.move(5, 5)
    expect(watcher.locator("#kept-waiting")).to_be_hidden()


def test_a_guest_reading_the_rules_is_told_that_the_game_has_begun(site, visit, host, guest):
    table = waiting_room(host, guest)
    page = visit(site, f"/rules/{table.game}/?table={table.pk}", guest, size=PHONE)

    tables.start(table_id=table.pk, user=host)

    way_back = page.get_by_role("link", name="Go to the table")
    expect(way_back).to_be_in_viewport()
    way_back.click()
    expect(page.locator("#hand")).to_be_visible()


def test_a_full_tables_page_lets_someone_in_when_a_seat_comes_free(site, visit, host, guest, third):
    table = waiting_room(host, guest)
    page = visit(site, f"/join/{table.token}/", third)
    expect(page.get_by_text("This table is full")).to_be_visible()

    seating.leave(table_id=table.pk, user=guest)

    expect(page.get_by_role("button", name="Join as Third")).to_be_visible()


def test_removing_someone_is_asked_first_and_they_are_told_why(site, visit, host, guest):
    table = waiting_room(host, guest)
    mine, theirs = (visit(site, table.get_absolute_url(), it, size=PHONE) for it in (host, guest))
    expect(mine.get_by_text("In the room", exact=True)).to_be_visible()

    mine.get_by_role("button", name="Remove Guest").click()
    mine.get_by_label("Tell them why").fill("This is the cousins' table")
    assert table.seats.count() == 2
    mine.get_by_role("button", name="Yes, remove them").click()

    expect(theirs.get_by_role("heading", name="This is the cousins' table")).to_be_visible()
