"""The table at its extremes, on every size of screen."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from games.services import absence, guests, last_round, seating
from tests.browser.chromium import (
    EVERY_SCREEN,
    PHONE,
    PHONE_IN_SAFARI,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    TABLET,
    UPRIGHT_TABLET,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.driver import TablePage
from tests.browser.layout_checks import (
    SMALLEST_WORD,
    faults,
    faults_of_the_table,
    faults_on_every_screen,
    resize,
)
from tests.browser.positions import arrange, crowded, long_named, side
from tests.browser.test_shared_device import open_on
from tests.games.views.test_password_offer import join_by_name
from tests.support.tables import in_play, play_round, play_turn

ZOOMED = [(TABLET[0] // 2, TABLET[1] // 2), (TABLET[0] * 2 // 3, TABLET[1] * 2 // 3)]
EVERYONE = [".others .picture", ".others .who bdi", ".me .picture"]


def castelino(host, players=8):
    """Everyone else owes a pair, so each shows a card."""
    table = in_play(host, *long_named(players - 1), pace=3600)
    return arrange(table, "AH 5S TD QC KH", owed=(None, *["TS"] * (players - 1)))


def at(player, table):
    player.page.goto(table.get_absolute_url())
    player.settle()
    return player.page


@pytest.mark.parametrize("make", [crowded, castelino])
def test_two_to_eight_players_with_all_that_they_can_hold_fit_every_screen(sit, host, make):
    tables = [make(host, players) for players in range(2, 9)]
    player = sit(tables[0], host)

    for table in tables:
        found = faults_on_every_screen(at(player, table), EVERY_SCREEN, in_view=EVERYONE)
        assert found == [], f"{table.size} players"
    assert_accessible(player.page)


def test_teams_of_every_size_fit_every_screen(sit, host):
    sizes = [(4, 2), (6, 2), (6, 3), (8, 2), (8, 4)]
    tables = [crowded(host, players, teams=teams) for players, teams in sizes]
    player = sit(tables[0], host)

    for table, size in zip(tables, sizes, strict=True):
        assert faults_on_every_screen(at(player, table), EVERY_SCREEN, in_view=EVERYONE) == [], size
    assert_accessible(player.page)


def test_a_spectator_sees_all_eight_players_on_every_screen(sit, host, outsider):
    table = in_play(host, *long_named(7), game="hand-and-foot", spectators=True, listed=True)
    guests.watch(table_id=table.pk, user=outsider)
    page = sit(table, outsider).page

    def measure(page):
        wanted = [".others .picture", "#stock", "#pile", "#prompt", "#latest"]
        return faults(page, ["outOfView", wanted], ["overlapping", ".place, .heap, #latest"])

    expect(page.locator(".others .picture")).to_have_count(8)
    assert faults_on_every_screen(page, EVERY_SCREEN, measure) == []


@pytest.mark.parametrize("make", [crowded, castelino])
def test_large_cards_in_the_dark_and_a_zoomed_page_keep_the_hand_and_the_prompt(sit, host, make):
    host.large_cards = host.four_colours = True
    host.theme = "dark"
    host.save()
    page = sit(make(host), host).page

    def measure(page):
        return faults(page, ["scrolling", None], ["outOfView", ["#hand .card", ".guide"]])

    assert faults_on_every_screen(page, [*ZOOMED, *EVERY_SCREEN], measure) == []
    assert faults_on_every_screen(page, [PHONE, UPRIGHT_TABLET, TABLET]) == []
    assert_accessible(page)


def test_staged_books_stay_in_view_beside_fourteen_that_are_laid(sit, host):
    closed = [f"{rank}H " * 7 for rank in "456789TJQKA456"]
    table = crowded(host)
    arrange(table, "5S 5D 9S 9D 9C QS QD QC AS AD AC 4C 4D", books=closed, pile="7C 5H")
    player = sit(table, host, size=SMALL_PHONE)
    player.choose("5S", "5D")
    player.tap("pile")
    player.tap("new")
    for rank in "9QA":
        player.choose(*[rank + suit for suit in "SDC"])
        player.tap("new")
    expect(player.page.locator("#staged .book")).to_have_count(4)

    wanted = ["#staged .book", "#commit", "#put-back", *EVERYONE]
    assert faults_on_every_screen(player.page, EVERY_SCREEN, in_view=wanted) == []


@pytest.mark.parametrize("game", ["hand-and-foot", "castelino"])
def test_a_note_a_question_a_banner_and_the_news_cover_nobody_and_leave_the_hand(sit, host, game):
    table = in_play(host, *long_named(3), game=game, pace=3600)
    for _ in range(3):
        play_turn(table)
    last_round.agree(table_id=table.pk, user=long_named(1)[0], number=0)
    page = sit(table, host).page
    wanted = ["#since", "#last-round-question", *EVERYONE]
    assert faults_on_every_screen(page, EVERY_SCREEN, in_view=wanted) == []

    page.get_by_role("button", name="No, play on").click()
    expect(page.locator("#last-round-question")).to_have_count(0)
    absence.pause(table_id=table.pk, user=host)
    expect(page.locator("#banner")).to_contain_text("paused")
    wanted = ["#since", "#banner", *EVERYONE]
    assert faults_on_every_screen(page, EVERY_SCREEN, in_view=wanted) == []


def test_on_a_phone_an_offer_leaves_new_book_in_view_and_a_partner_is_labelled(site, visit, host):
    table = in_play(host, *long_named(3), game="hand-and-foot", options={"teams": 2})
    with transaction.atomic():  # No bot moves in the empty seat meanwhile.
        seating.leave(table_id=table.pk, user=host)
        phone, _ = join_by_name(table)
    play_turn(table)
    page = TablePage(open_on(visit, site, phone, table.get_absolute_url())).page
    label = """() => [".who", ".score"].map((it) => document.querySelector(`.partner ${it}`))
        .filter((it) => it.clientWidth > 40)
        .map((it) => getComputedStyle(it, "::after").content)"""

    for size in (PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE, TABLET):
        resize(page, size)
        assert faults_of_the_table(page, ["#new", "#safekeeping .button"]) == [], size
        assert page.evaluate(label).count('"partner"') == 1, size


def test_why_the_pile_cannot_be_taken_is_never_cut_off(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot")
    player = sit(arrange(table, "5S 9D KH", books=["KH " * 3], pile="7C QH"), host)
    page, why = player.page, "you need an open book of queens"

    def measure(page):
        return faults(page, ["outOfView", ["#pile-note"]], ["cutOff", "#pile-note"])

    assert why in page.locator("#pile-note:not(.short)").inner_text()
    assert faults_on_every_screen(page, EVERY_SCREEN, measure) == []
    player.tap("pile")
    expect(page.locator("#advice")).to_contain_text(why)


def test_cards_grow_to_fill_the_room_and_books_are_compact_only_in_a_crowd(sit, host):
    few = side("4H 4S 4D 2C", "QH QS QD")
    quiet = arrange(crowded(host, 3), "5S 6S 7S 7H", sides=(few,) * 3)
    player = sit(quiet, host)
    page = player.page
    wild, card = page.locator("#laid-1 [data-card='2C']"), page.locator("#laid-1 .card").first

    def widths():
        return [it.bounding_box()["width"] for it in (card, page.locator("#hand .card").first)]

    roomy = widths()
    assert wild.bounding_box()["y"] < card.bounding_box()["y"] - 20
    resize(page, PHONE_IN_SAFARI)
    on_a_phone = widths()
    assert page.locator("#laid-1 [data-card]:visible").count() == 7
    resize(page, TABLET)
    at(player, crowded(host))

    assert min(roomy) > 64
    assert all(small < large for small, large in zip(on_a_phone, roomy, strict=True))
    assert page.locator("#laid-1 [data-card]:visible").count() == 14


def test_play_goes_round_from_the_left_with_the_partner_opposite(sit, guest, host, third, outsider):
    table = in_play(host, guest, third, outsider, game="hand-and-foot", options={"teams": 2})
    page = sit(table, guest).page

    for size in EVERY_SCREEN:
        resize(page, size)
        me, left, partner, right = (
            page.locator(f"#seat-{seat} .picture").bounding_box() for seat in (1, 2, 3, 0)
        )
        stock, pile = (page.locator(it).bounding_box() for it in ("#stock", "#pile"))
        assert left["x"] < partner["x"] < right["x"]
        assert partner["y"] < stock["y"] < me["y"]
        assert left["x"] < stock["x"] < pile["x"] < right["x"]


def test_the_table_keeps_clear_of_a_notch_and_a_home_bar(sit, host):
    page = sit(crowded(host, 4), host).page
    device = page.context.new_cdp_session(page)

    for size, insets in (
        (PHONE_ON_ITS_SIDE, {"left": 47, "right": 47, "top": 0, "bottom": 21}),
        (PHONE, {"left": 0, "right": 0, "top": 47, "bottom": 34}),
    ):
        device.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        assert faults_on_every_screen(page, [size]) == []
        for control in page.locator("#table :is(button, a):visible").evaluate_all(
            "controls => controls.map(it => it.getBoundingClientRect().toJSON())"
        ):
            assert (
                insets["left"]
                <= control["left"]
                < round(control["right"])
                <= size[0] - insets["right"]
            )
            assert (
                insets["top"]
                <= control["top"]
                < round(control["bottom"])
                <= size[1] - insets["bottom"]
            )


@pytest.mark.parametrize("game", ["hand-and-foot", "castelino"])
def test_a_result_for_eight_and_each_page_of_the_panel_fit_a_phone(sit, host, game):
    table = in_play(host, *long_named(7), game=game)
    if game == "hand-and-foot":
        arrange(table, "5S", books=["KH " * 7, "QH " * 6 + "2C"], feet=((),) * 8, drawn=True)
    play_round(table)
    player = sit(table, host, size=SMALL_PHONE)
    page = player.page

    def measure(page, part="#result"):
        return faults(page, ["smallWords", [part, SMALLEST_WORD]], ["brokenWords", f"{part} bdi"])

    assert faults_on_every_screen(page, [TABLET, SMALL_PHONE], measure) == []
    assert page.locator("#result").evaluate("it => it.scrollWidth <= it.clientWidth")
    assert_accessible(page)

    player.press(".bar [data-panel=scores]")
    for name in ("scores", "chat", "log", "more", "options"):
        player.press(f"#panel [data-panel={name}]")
        page.wait_for_selector(f"#page-{name} :is([data-part], li, .check)")
        assert measure(page, "#panel") == []
        if game == "castelino":
            assert_accessible(page)


@pytest.mark.parametrize("is_crowded", [False, True])
def test_the_score_sheets_names_stay_in_view_as_it_scrolls(sit, host, is_crowded):
    """Above their columns or, where a phone has no room for those, beside each figure."""
    others = long_named(7) if is_crowded else ["steady", "steady"]
    names = ".score-sheet tfoot .whose" if is_crowded else ".score-sheet th"
    table = in_play(host, *others, options={"rounds": 10})
    for _ in range(6):
        play_round(table)
    player = sit(table, host, size=SMALL_PHONE)

    player.press(".bar [data-panel=scores]")
    player.page.locator(".score-sheet tfoot").scroll_into_view_if_needed()

    assert player.page.locator("#page-scores").evaluate("it => it.scrollTop") > 100
    assert faults(player.page, ["outOfView", [names]]) == []


def test_the_code_box_shows_a_whole_code_on_the_smallest_phone(site, visit, host):
    for user in (None, host):
        box = visit(site, "/", user, size=SMALL_PHONE).locator(".code-box input[name=code]")
        box.fill("WMW WMW")

        assert box.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_the_first_load_of_a_table_is_under_200_kilobytes(sit, host):
    page = sit(crowded(host), host).page
    page.wait_for_load_state("networkidle")

    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")

    assert 20_000 < sum(sizes) < 200_000


def test_the_page_for_a_wrong_address_is_accessible(site, visit):
    page = visit(site, "/no-such-page/", size=PHONE)

    assert_accessible(page)
    assert_no_sideways_scroll(page)
