"""A tap on a book or a player shows it large."""

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE, assert_accessible
from tests.browser.driver import ByKeyboard
from tests.browser.layout_checks import SMALLEST_WORD, faults
from tests.browser.positions import LONG_NAMES, arrange, crowded, side
from tests.support.tables import in_play


def test_a_book_shows_every_card_unless_the_tap_is_a_move(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot")
    theirs = side("QH QS QD 2C")
    arrange(table, "KD 5S 6S", books=["KH KS KC"], sides=(theirs,) * 3, drawn=True)
    player = sit(table, host)
    large = player.page.locator("#close-up")

    for book, name, size in (("#laid-1 .book", "Guest", 4), ("#laid-0 .open", "Host", 3)):
        player.press(book)
        expect(large).to_contain_text(name)
        expect(large.locator("[data-card]")).to_have_count(size)
        large.get_by_role("button", name="Close").click()

    player.put(["KD"], "book-0")
    expect(player.page.locator("#laid-0 .open")).to_contain_text("4/7")
    expect(large).to_be_hidden()


def test_a_crowded_phone_shows_a_players_whole_name_and_books_by_keyboard(sit, host):
    page = sit(crowded(host), host, size=SMALL_PHONE).page
    look, large = "#others [data-seat='2'] .look", page.locator("#close-up")

    ByKeyboard(page).press(look)

    expect(large).to_contain_text(LONG_NAMES[1])
    expect(large.locator(".book:visible")).to_have_count(14)
    assert large.locator(".book .card").first.bounding_box()["width"] > 60
    words = ["smallWords", ["#close-up", SMALLEST_WORD]], ["brokenWords", "#close-up"]
    assert faults(page, *words) == []
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator(look)).to_be_focused()
