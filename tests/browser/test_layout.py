"""The table at its extremes, on every size of screen."""

import pytest

from tests.browser.chromium import (
    DESKTOP,
    PHONE,
    TABLET,
    UPRIGHT_TABLET,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.positions import LONG_NAMES, crowded
from tests.support.tables import in_play, play_round, register

ZOOMED = [(TABLET[0] // 2, TABLET[1] // 2), (320, 640)]
ALWAYS_ON_SCREEN = "#hand button:visible, #stock, #pile, .guide"
TARGETS = "#table :is(button, a):visible"
PARTS = ".bar, .others, .own, .heap, #pile-note, .controls > * > *, .guide, #hand p:visible"


def resize(player, size):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    player.page.evaluate("new Promise(drawn => requestAnimationFrame(drawn))")


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        """elements => elements.map(element => ({
            ...element.getBoundingClientRect().toJSON(), html: element.outerHTML.slice(0, 80)
        }))"""
    )


def assert_apart(found):
    for place, one in enumerate(found):
        for other in found[:place]:
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 1, (one["html"], other["html"])


def assert_tidy(page):
    assert_no_sideways_scroll(page)
    assert page.locator(".others").evaluate("area => area.scrollWidth <= area.clientWidth")
    for selector in (PARTS, ".others .side", ".others .book", ".own .book"):
        assert_apart(boxes(page, selector))
    for box in boxes(page, TARGETS):
        assert min(box["width"], box["height"]) > 43.9, box["html"]


@pytest.fixture(params=["hand-and-foot", "castelino"])
def full_table(request, host):
    if request.param == "hand-and-foot":
        return crowded(host)
    return in_play(host, *map(register, LONG_NAMES), pace=3600)


def test_eight_players_and_a_full_hand_fit_every_screen(sit, host, full_table):
    player = sit(full_table, host)

    for size in (DESKTOP, UPRIGHT_TABLET, TABLET, PHONE):
        resize(player, size)
        assert_tidy(player.page)
        for box in boxes(player.page, ALWAYS_ON_SCREEN):
            assert 0 <= box["top"] < box["bottom"] <= size[1], (size, box["html"])
    assert_accessible(player.page)

    for size in ZOOMED:
        resize(player, size)
        assert_tidy(player.page)


def test_large_cards_in_the_dark_only_ever_scroll_downwards(sit, host, full_table):
    host.large_cards = host.four_colours = True
    host.theme = "dark"
    host.save()
    player = sit(full_table, host)

    for size in (*ZOOMED, PHONE, UPRIGHT_TABLET, TABLET):
        resize(player, size)
        assert_tidy(player.page)
    assert_accessible(player.page)


def test_a_result_for_eight_and_each_page_of_the_panel_fit_a_phone(sit, host):
    table = in_play(host, *map(register, LONG_NAMES))
    play_round(table)
    player = sit(table, host, size=PHONE)
    assert_no_sideways_scroll(player.page)

    player.press(".bar [data-panel=scores]")
    for name in ("scores", "chat", "log", "more", "options"):
        player.press(f"#panel [data-panel={name}]")
        player.page.wait_for_selector(f"#page-{name} :is([data-part], li, .check)")
        assert_accessible(player.page)


def test_the_first_load_of_a_table_is_under_200_kilobytes(sit, host):
    page = sit(crowded(host), host).page

    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")

    assert 20_000 < sum(sizes) < 200_000


def test_the_page_for_a_wrong_address_is_accessible(site, visit):
    page = visit(site, "/no-such-page/", size=PHONE)

    assert_accessible(page)
    assert_no_sideways_scroll(page)
