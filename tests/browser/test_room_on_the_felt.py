"""Who gets the room, in positions from simulated games: in Easy to see, and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE, TABLET, UPRIGHT_TABLET
from tests.browser.layout_checks import faults, faults_on_every_screen, resize
from tests.browser.positions import arrange, side
from tests.support.tables import in_play, play_move, play_turn, register

PHONES = [PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE]
ZOOMED_ON_ITS_SIDE = (563, 260)
PARTNERS = {"teams": 2, "ask_partner": True}

# The width of each part's first card or picture, without any turn that it has been given.
WIDTHS = """() => Object.fromEntries(
    [".own .book:not(.new) .card", ".others .book .card", ".others .picture", ".heap .card",
    "#hand .card"].map((part) => [part, document.querySelector(part)?.offsetWidth ?? 0]))"""


@pytest.fixture
def family(db):
    return [register(name) for name in ("Margaret", "Bartholomew", "Josephine")]


def switch_easy_to_see(page, is_on):
    page.evaluate(
        """isOn => {
            document.documentElement.toggleAttribute("data-easy-to-see", isOn);
            dispatchEvent(new Event("resize"));
        }""",
        is_on,
    )


@pytest.mark.parametrize(
    ("game", "players", "options", "laps"),
    [("hand-and-foot", 3, {}, 3), ("hand-and-foot", 4, PARTNERS, 2), ("castelino", 4, {}, 0)],
)
def test_easy_to_see_shrinks_nothing_and_keeps_what_is_tapped_in_view(
    sit, host, family, game, players, options, laps
):
    table = in_play(host, *family[: players - 1], game=game, options=options)
    player = sit(table, host)
    page, found = player.page, []
    wanted = ["#stock", "#pile", "#hand .card", ".guide"] + [".own .book"] * (game != "castelino")

    for _ in range(2 if laps else 1):
        for _ in range(players * laps):
            play_turn(table)
        page.reload()
        player.settle()
        for size in (TABLET, UPRIGHT_TABLET, *PHONES):
            switch_easy_to_see(page, False)
            resize(page, size)
            usual = page.evaluate(WIDTHS)
            switch_easy_to_see(page, True)
            resize(page, size)
            easy = page.evaluate(WIDTHS)
            found += [(size, it, usual[it], easy[it]) for it in usual if easy[it] < usual[it]]
            found += [(size, it) for it in faults(page, ["outOfView", wanted])]
        resize(page, ZOOMED_ON_ITS_SIDE)
        found += faults(page, ["outOfView", wanted])

    assert found == []


def test_castelino_in_easy_to_see_keeps_the_names_in_view_on_a_phone(sit, host, family):
    host.easy_to_see = True
    host.save()
    table = in_play(host, *family)
    for _ in range(4):
        play_move(table)
    page = sit(table, host, size=PHONE_IN_SAFARI).page

    expect(page.locator("#since-title")).to_be_in_viewport(ratio=0.9)
    assert faults(page, ["overlapping", "#since, #stock, #pile"]) == []
    resize(page, PHONE_ON_ITS_SIDE)
    for person in family:
        name = page.locator(".others .seat bdi", has_text=person.name)
        expect(name).to_be_in_viewport(ratio=0.9)


def test_eleven_ranks_and_the_glowing_book_are_in_view_on_a_zoomed_phone(sit, host, family):
    host.easy_to_see = True
    host.save()
    table = in_play(host, *family[:2], game="hand-and-foot")
    books = [f"{rank}H " * 3 for rank in "468JK"]
    arrange(table, "4S 5S 6S 7S 8S 9S TS JS KS KD 2C XX", books=books, drawn=True)
    player = sit(table, host, size=ZOOMED_ON_ITS_SIDE)

    player.choose("KS")

    assert "book-4" in player.lit()
    assert faults(player.page, ["outOfView", ["#hand .card", ".lit", ".guide"]]) == []


def test_on_a_phone_ones_own_books_come_first_and_the_news_leaves_them_in_view(sit, host, family):
    table = in_play(host, *family[:2], game="hand-and-foot")
    for _ in range(3):
        play_turn(table)
    books = [f"{rank}H " * 4 for rank in "456789TJQ"]
    arrange(table, "5S 9D KH", books=books, sides=(side("4H 4S 4D"),) * 3)
    page = sit(table, host, size=PHONE_IN_SAFARI).page

    assert page.locator(".own").get_attribute("data-laid") != "tight"
    assert faults_on_every_screen(page, PHONES, in_view=[".own .book", "#since"]) == []

    page.locator("#open-since").click()
    expect(page.locator("#since li:visible")).to_contain_text(["Margaret", "Bartholomew"])
    assert faults(page, ["outOfView", ["#since li"]]) == []
    page.locator("#close-since").click()
    expect(page.locator("#since")).to_be_hidden()


def test_castelinos_news_shows_whole_turns_on_a_phone(sit, host, family):
    table = in_play(host, *family)
    for _ in range(4):
        play_move(table)
    page = sit(table, host, size=PHONE_IN_SAFARI).page

    expect(page.locator("#since li:visible").last).to_contain_text("Josephine")
    assert faults(page, ["outOfView", ["#since"]], ["cutOff", "#since ol"]) == []


def test_partners_see_all_that_going_out_needs_on_a_phone(sit, host, family):
    table = arrange(
        in_play(host, *family, game="hand-and-foot", options=PARTNERS), "5S", drawn=True
    )
    page = sit(table, host).page

    expect(page.locator("#goal li")).to_have_count(5)
    assert faults_on_every_screen(page, PHONES, in_view=["#goal li"]) == []


def test_clear_and_hint_stay_while_a_wild_is_set_out_for_a_book_that_it_names(sit, host, family):
    table = in_play(host, *family[:2], game="hand-and-foot")
    arrange(table, "5H 5D 9S KH KS 2C", books=["KH KD KC"], pile="4H 5C")
    player = sit(table, host, size=PHONE_IN_SAFARI)
    player.put(["5H", "5D"], "pile")
    player.put(["2C"], "book-0")
    player.choose("KH")
    player.settle()

    expect(player.page.locator("[data-target=staged-1] small")).to_contain_text("K")
    wanted = ["#clear", "#hint", "#commit", "#put-back"]
    assert faults_on_every_screen(player.page, [*PHONES, (320, 568)], in_view=wanted) == []
