"""Dragging cards to a book or the pile, by finger and by mouse."""

import pytest
from playwright.sync_api import expect

from games.storage import store
from tests.browser.chromium import PHONE, TABLET
from tests.browser.driver import ByDragging, play_on
from tests.browser.finger import Finger, Mouse
from tests.browser.positions import arrange
from tests.browser.test_whole_games import QUICK_DEAL, SHORT, assert_final_standings
from tests.support.tables import in_play, state_of

by_finger_and_mouse = pytest.mark.parametrize(
    ("pointer", "size"), [(Finger, PHONE), (Mouse, TABLET)]
)


@pytest.fixture
def dragger(site, visit, host):
    """With the tap guard at work, since the pointer dates its own presses."""

    def sit(table, pointer, size, hasty=True):
        page = visit(site, table.get_absolute_url(), host, size=size, hasty=hasty, has_touch=True)
        return ByDragging(page, pointer)

    return sit


@by_finger_and_mouse
def test_a_drag_does_what_two_taps_do_and_a_stray_one_does_nothing(
    dragger, host, guest, third, pointer, size
):
    table = in_play(host, guest, third, game="hand-and-foot")
    arrange(table, "KH 9H 9S 9D 5S 6S 2C", books=["KH KS KD", "QH " * 7], drawn=True)
    player = dragger(table, pointer, size)
    page, finger = player.page, player.pointer

    start, end = finger.spot(player.card("KH")), finger.spot("[data-target=book-0]")
    finger.down(start)
    finger.slide(start, end)
    expect(page.locator(".carried .card")).to_have_attribute("data-card", "KH")
    assert player.lit() == {"book-0", "pile"}
    finger.up(end)
    player.settle(version=1)
    player.drag("#hand p:has([data-card='9H']) .all", "new")
    player.settle(version=2)

    player.drag(player.card("2C"), "book-1")
    expect(page.locator("#advice")).to_have_text("A wild cannot go on a closed book.")
    finger.drag(finger.spot(player.card("5S")), finger.spot("#undo"))
    player.drag(player.card("2C"), "pile")
    page.keyboard.press("Escape")
    expect(page.locator("#clear")).to_be_hidden()
    expect(page.locator(".carried")).to_have_count(0)
    assert (player.selection(), store.load(table.pk).version) == ([], 2)

    # An unsteady tap is still a tap, and only one.
    start = finger.spot(player.card("5S"))
    finger.drag(start, start | {"y": start["y"] - 22})
    assert player.selection() == ["5S"]
    player.drag("#hand [data-card='5S']", "pile")
    player.settle(version=3)
    assert (state_of(table).hands[0], state_of(table).pile) == (("2C", "6S"), ("5S",))


@by_finger_and_mouse
def test_the_piles_top_card_is_dragged_to_a_book_and_the_stock_to_the_hand(
    dragger, host, guest, third, pointer, size
):
    table = in_play(host, guest, third, game="hand-and-foot")
    arrange(table, "9H 5S 6S", books=["KH KS KD", "QH QS QD"], pile="4H KC")
    player = dragger(table, pointer, size, hasty=False)
    page, finger = player.page, player.pointer

    player.drag("#pile", "book-1")
    player.drag("#stock", "book-0")
    expect(page.locator("#staged > *")).to_have_count(0)
    player.drag("#pile", "book-0")
    expect(page.locator("#staged .book [data-card=KC]")).to_be_visible()
    assert store.load(table.pk).version == 0

    player.tap("put-back")
    finger.drag(finger.spot("#stock"), finger.spot("#hand .card"))
    player.settle(version=1)
    assert len(state_of(table).hands[0]) == 5


def test_a_card_dropped_on_the_stock_does_not_draw(dragger, host, guest, third):
    table = arrange(in_play(host, guest, third, game="hand-and-foot"), "KH 5S 6S")
    player = dragger(table, Mouse, TABLET)

    player.drag(player.card("KH"), "stock")

    assert (player.selection(), store.load(table.pk).version) == ([], 0)


def test_a_card_dropped_on_the_open_card_asks_before_picking_that_up(dragger, host, guest):
    table = arrange(in_play(host, guest), "9H 9S 4S", discards=("9D",))
    player = dragger(table, Finger, PHONE)

    player.drag(player.card("4S"), "pile")

    expect(player.page.locator("#question")).to_contain_text("pick up the nine of diamonds?")
    player.pointer.tap(player.pointer.spot("#question [value=yes]"))
    player.settle(version=1)
    expect(player.page.locator("#hand [data-card='9D']")).to_be_visible()


@pytest.mark.parametrize(("heap", "takes_open"), [("#stock", False), ("#pile", True)])
def test_in_castelino_a_heap_is_dragged_to_the_hand_once_a_throw_is_chosen(
    dragger, host, guest, heap, takes_open
):
    table = arrange(in_play(host, guest), "9H 9S 4S", discards=("9D",))
    player = dragger(table, Finger, PHONE, hasty=False)
    finger = player.pointer

    finger.drag(finger.spot(heap), finger.spot("#hand .card"))
    player.settle()
    assert (player.selection(), store.load(table.pk).version) == ([], 0)

    player.choose("4S")
    assert player.lit() >= {"stock", "pile"}
    finger.drag(finger.spot(heap), finger.spot("#hand .card"))
    player.settle(version=1)
    hand = state_of(table).hands[0]
    assert (len(hand), "4S" in hand, "9D" in hand) == (3, False, takes_open)


@pytest.mark.parametrize(
    ("game", "options", "pointer", "size"),
    [("hand-and-foot", SHORT, Finger, PHONE), ("castelino", {"rounds": 1}, Mouse, TABLET)],
)
def test_a_whole_round_is_played_by_dragging(dragger, host, game, options, pointer, size):
    table = in_play(host, "steady", "steady", game=game, options=options, seed=QUICK_DEAL)
    players = {host.pk: dragger(table, pointer, size, hasty=False)}

    play_on(table, players)

    assert players[host.pk].drags
    assert_final_standings(table, players)
