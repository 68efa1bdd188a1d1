"""A result, a review and a score pad, where the screen is short of room."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.services import last_round
from tests.browser.chromium import (
    EVERY_SCREEN,
    PHONE_IN_SAFARI,
    PHONE_ON_ITS_SIDE,
    TABLET,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.layout_checks import faults, faults_on_every_screen, resize
from tests.support.pads import pad_of, write
from tests.support.tables import in_play, play_game, play_round, register

NAMES = ["Bartholomew", "Margaret", "Christopher", "Grandma Jo", "Ann", "Elizabeth", "Raj"]
CUT = "all => all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.innerText)"
HEIGHT = "it => it.offsetHeight"


def test_a_game_ends_with_every_figure_clear_a_line_to_share_and_a_review(site, sit, host, guest):
    table = in_play(guest, host, "steady", "steady", game="hand-and-foot")
    for person in (host, guest):
        last_round.agree(table_id=table.pk, user=person, number=0)
    play_game(table)
    player = sit(table, host)
    page = player.page

    def measure(page):
        parts = "#result :is(dd, .in-short b, .made, .button)"
        return faults(page, ["overlapping", parts], ["outOfView", ["#dismiss", "#ask-coach"]])

    assert faults_on_every_screen(page, EVERY_SCREEN, measure) == []
    resize(page, TABLET)
    assert faults(page, ["outOfView", ["#result .made"]]) == []
    book = page.locator("#result .book").first
    book.click()
    expect(page.locator("#close-up .card")).to_have_count(book.locator("[data-card]").count())
    page.locator("#close-up button").click()
    for key in ("Enter", "Space"):
        page.locator("#result .laid").get_by_role("button").first.press(key)
        expect(page.locator("#close-up h2")).to_have_text(book.get_attribute("aria-label"))
        expect(page.locator("#close-up")).to_be_visible()
        page.keyboard.press("Escape")
        expect(book).to_be_focused()

    player.dismiss_results()
    page.locator("#share-result summary").click()
    line = page.locator("#result-line").input_value()
    assert all(it in line for it in page.locator("#result td.number").all_inner_texts())
    assert_accessible(page)

    page.goto(site.url + reverse("round-review", args=[table.pk, 0]))
    expect(page.locator(".position .who").first).to_contain_text(host.name)
    for size in (PHONE_ON_ITS_SIDE, PHONE_IN_SAFARI):
        resize(page, size)
        expect(page.locator(".position .held").first).to_be_in_viewport(ratio=0.9)
        assert page.locator(".stepper").evaluate(HEIGHT) < size[1] / 4
    page.evaluate("document.documentElement.toggleAttribute('data-easy-to-see')")
    resize(page, TABLET)
    expect(page.locator(".position .held").first).to_be_in_viewport(ratio=1)
    resize(page, PHONE_ON_ITS_SIDE)
    assert page.locator(".site-header").evaluate(HEIGHT) < PHONE_ON_ITS_SIDE[1] / 4
    page.evaluate("document.documentElement.toggleAttribute('data-easy-to-see')")
    resize(page, PHONE_IN_SAFARI)
    page.locator("#more-steps").click()
    page.locator("#jumps-turns [data-jump='1']").click()
    expect(page.locator("#second-thoughts button").first).to_be_enabled()
    expect(page.locator("#scrub")).to_be_visible()


@pytest.mark.parametrize("easy_to_see", [False, True])
def test_partners_see_whole_names_and_both_scores_without_scrolling(sit, db, easy_to_see):
    people = [register(name) for name in NAMES[:4]]
    people[0].easy_to_see = easy_to_see
    people[0].save()
    table = in_play(*people, game="hand-and-foot", options={"teams": 2})
    play_round(table)
    page = sit(table, people[0]).page

    for size in (TABLET, PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE):
        resize(page, size)
        assert page.locator("#result bdi").evaluate_all(CUT) == [], size
        scores = "dd.sum" if size == TABLET and not easy_to_see else ".in-short b"
        for side in range(2):
            expect(page.locator(f"#result {scores}").nth(side)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("motion", "falls"), [("no-preference", True), ("reduce", False)])
def test_cards_shower_on_a_win_unless_motion_is_reduced(sit, host, guest, motion, falls):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    player = sit(table, host, reduced_motion=motion)
    player.page.evaluate(
        """() => new MutationObserver(() => {
            window.fell ||= Boolean(document.querySelector("#air .card"));
        }).observe(document.querySelector("#air"), {childList: true})"""
    )

    player.dismiss_results()

    expect(player.page.locator(".winners")).to_be_visible()
    assert player.page.evaluate("window.fell ?? false") == falls
    expect(player.page.locator("#air .card")).to_have_count(0)


@pytest.mark.parametrize("players", [4, 7])
def test_a_pad_shows_whole_names_and_figures_on_every_screen(site, visit, host, players):
    pad = pad_of(host, NAMES[:players])
    for number in range(2):
        write(host, pad, number, *range(9000, 9000 + 1115 * players, 1115))
    page = visit(site, pad.get_absolute_url(), host)

    for size in EVERY_SCREEN:
        resize(page, size)
        assert_no_sideways_scroll(page)
        assert page.locator("#scores, .score-sheet :is(th, td)").evaluate_all(CUT) == [], size
        assert faults(page, ["brokenWords", ".score-sheet"]) == [], size
        for name in NAMES[:players]:
            assert name in page.locator(".score-sheet").inner_text()


def test_the_checklist_keeps_the_space_between_two_terms(sit, host, guest):
    options = {"min_players": 2, "wild_books": True, "wild_needed": 1}
    host.explain_terms = True
    host.save()

    page = sit(in_play(host, guest, game="hand-and-foot", options=options), host).page

    need = page.locator("#goal li", has_text="wild")
    expect(need.locator(".term").first).to_be_attached()
    assert "wild book" in need.inner_text()
