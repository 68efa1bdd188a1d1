"""A club's organiser enters a printed sheet, prints it and shares it."""

import re

from playwright.sync_api import expect

from games.models import SavedRules, Table
from games.services import saved_rules
from tests.browser.chromium import PHONE, assert_accessible, assert_no_sideways_scroll

LONGEST = {
    **{"teams": 2, "cut_bonus": 100, "start_pile": True, "start_pile_natural": True},
    **{"target_score": 50000, "melts": [30, 60, 90, 120, 150, 180]},
    **{"melt_steps": [1000, 2000, 3000, 4000, 5000], "draw": [2, 3, 4, 5, 4, 3]},
    **{"pile_take": [0, 3], "pile_min": [2, 3], "pile_needs_pair": True, "pair_may_be_wild": True},
    **{"wild_freezes": True, "wild_discard": False, "wild_books": True, "wilds_on_black": True},
    **{"red_needed": [1, 2], "black_needed": [1, 2], "wild_needed": [0, 1], "ask_partner": True},
    **{"final_discard": False, "out_by_laying": True, "out_bonus": 100, "sevens_bonus": 1000},
    **{"red_three_bonus": 100, "closed_cards_score": False, "saved_cards_score": False},
}

# However slow the machine, the next press is dated within a moment of the reply.
AS_THE_REPLY_LANDS = """() => {
    Object.defineProperty(PointerEvent.prototype, "timeStamp", {value: performance.now() + 400});
}"""


def interview(visit, site, user, **options):
    page = visit(site, "/tables/new/", user, **options)
    page.get_by_text("Change the rules").click()
    return page


def answer(page, question, label):
    page.get_by_role("group", name=question).get_by_label(label, exact=True).check()


def test_a_sheet_is_entered_on_a_phone_then_shared_and_copied(site, visit, host, guest):
    page = interview(visit, site, host, size=PHONE)
    answer(page, "the first lay-down", "The meld")
    answer(page, "play in teams", "2 teams")
    answer(page, "How many decks for 4 players", "6 two extra")
    answer(page, "How many rounds", "3")
    expect(page.locator("#ask-melts").get_by_label("Round 4")).to_be_hidden()
    page.locator("#ask-melts").get_by_label("Round 1").click()
    page.keyboard.type("60\n100\n150\n")
    expect(page.locator("#rewritten")).to_have_text("Meld: 60, 100, 150")
    answer(page, "draw from the stock", "By round")
    page.locator("#ask-draw").get_by_label("Round 3").select_option("4")
    expect(page.locator("#rewritten")).to_have_text("Cards drawn: 2, 2, 4")
    page.locator("#ask-out_bonus").get_by_role("button", name="200").click()
    expect(page.locator("#rewritten")).to_have_text("Going out: 200")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("button", name="See the sheet").click()
    expect(page.get_by_role("dialog")).to_contain_text("a deck for each player and two more")
    page.get_by_role("button", name="Back to the questions").click()
    page.get_by_label("Save these rules as").fill("Tuesday club")
    page.get_by_role("button", name="Just save").click()

    expect(page.get_by_role("heading", name="Tuesday club")).to_be_visible()
    other = visit(site, SavedRules.objects.get().get_absolute_url(), guest, size=PHONE)
    assert_accessible(other)
    other.get_by_role("button", name="Copy to my saved rules").click()
    other.get_by_role("link", name="Open a table").click()
    other.get_by_role("button", name="Open the table").click()
    expect(other.locator("#terms")).to_contain_text("Tuesday club")
    table = Table.objects.get()
    wanted = {"extra_decks": 2, "melts": [60, 100, 150], "draw": [2, 2, 4], "out_bonus": 200}
    assert wanted.items() <= table.options.items()
    assert (table.size, table.words) == (4, {"say_melt": "meld"})


def test_a_slow_reply_undoes_no_later_answer(site, visit, host):
    page, held = interview(visit, site, host), []
    page.route("**/tables/new/", lambda route: held.append(route))

    with page.expect_request("**/tables/new/"):
        answer(page, "How many jokers", "4")
    with page.expect_request("**/tables/new/"):
        answer(page, "How many wilds", "2")
    page.get_by_label("What does going out earn?").focus()
    held[1].continue_()
    expect(page.locator("#sheet-beside")).to_contain_text("at most two wilds")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.unroute("**/tables/new/")
    page.get_by_role("button", name="Open the table").click()

    expect(page.locator("#terms")).to_contain_text("jokers in each deck is 4")
    assert Table.objects.get().options["max_wilds"] == 2


def test_a_reply_moves_nothing_under_a_finger(site, visit, host):
    page, held = interview(visit, site, host, size=PHONE), []
    page.route("**/tables/new/", lambda route: held.append(route))
    with page.expect_request("**/tables/new/"):
        page.locator("#ask-pile_needs_pair").get_by_label(
            "Yes"
        ).check()  # Another question follows.
    page.locator("#ask-wild_discard").get_by_label("No").hover()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))

    page.mouse.down()
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.unroute("**/tables/new/")
    page.mouse.up()
    page.clock.resume()

    expect(page.locator("#ask-pair_may_be_wild")).to_be_visible()
    expect(page.locator("#ask-wild_discard.changed").get_by_label("No")).to_be_checked()


def test_a_tap_that_crosses_with_a_reply_gives_the_answer_that_was_seen(site, visit, host):
    page, held = visit(site, "/tables/new/", host, size=PHONE, has_touch=True, hasty=True), []
    page.get_by_text("Change the rules").press("Enter")
    page.route("**/tables/new/", lambda route: held.append(route))
    pair = page.locator("#ask-pile_needs_pair")
    pair.evaluate("it => it.scrollIntoView({behavior: 'instant'})")
    with page.expect_request("**/tables/new/"):
        pair.get_by_label("Yes").press("Space")
    seen = page.locator("#ask-pile_needs_melt").get_by_label("Yes").bounding_box()
    page.evaluate(AS_THE_REPLY_LANDS)
    held[0].continue_()
    page.unroute("**/tables/new/")
    expect(page.locator("#ask-pair_may_be_wild")).to_be_visible()

    page.touchscreen.tap(seen["x"] + seen["width"] / 2, seen["y"] + seen["height"] / 2)

    expect(page.locator("#ask-pile_needs_melt.changed").get_by_label("Yes")).to_be_checked()
    expect(page.locator("#ask-pair_may_be_wild").get_by_label("No")).to_be_checked()


def test_answers_that_a_preset_replaced_can_be_put_back(site, visit, host):
    page, sheet = interview(visit, site, host), "#sheet-beside"
    answer(page, "How many jokers", "4")
    expect(page.locator(f"{sheet} .fresh")).to_contain_text("4 jokers")

    page.get_by_label("Rising rounds").check()
    expect(page.locator(sheet)).to_contain_text("2 jokers")
    page.get_by_role("button", name="Put them back").click()

    expect(page.locator(sheet)).to_contain_text("4 jokers")
    expect(page.get_by_role("radio", name=re.compile("^Family rules"))).to_be_checked()


def test_the_longest_sheet_prints_on_one_page(site, visit, host):
    name = "The Wednesday Afternoon Ladies' and Gentlemen's Card Society"
    words = {"say_melt": "meld", "say_books": "clean"}
    saved = saved_rules.save(
        user=host, game="hand-and-foot", name=name, options=LONGEST, words=words
    )
    page = visit(site, saved.get_absolute_url(), size=PHONE, color_scheme="dark")
    assert_no_sideways_scroll(page)

    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_a_reload_keeps_the_answers_and_a_new_visit_starts_afresh(site, visit, host):
    page = interview(visit, site, host)
    answer(page, "draw from the stock", "By round")
    page.locator("#ask-draw").get_by_label("Round 3").select_option("4")
    expect(page.locator("#rewritten")).to_contain_text("2, 2, 4")
    page.get_by_label("Save these rules as").fill("Tuesday club")

    page.reload()

    expect(page.locator("#ask-draw").get_by_label("Round 3")).to_have_value("4")
    expect(page.get_by_label("Save these rules as")).to_have_value("Tuesday club")
    page.get_by_role("button", name="Just save").click()
    expect(page.get_by_role("heading", name="Tuesday club")).to_be_visible()
    assert SavedRules.objects.get().options["draw"][:3] == [2, 2, 4]
    page.goto(f"{site.url}/tables/new/")
    expect(page.get_by_label("Save these rules as")).to_have_value("")
