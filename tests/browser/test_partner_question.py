"""“Partner, may I go out?”, asked on one screen and answered on another."""

from dataclasses import replace

from playwright.sync_api import expect

from games.rules.moves import with_item
from games.storage import store
from tests.browser import layout_checks
from tests.browser.chromium import TABLET
from tests.browser.positions import arrange
from tests.support.tables import in_play, register, set_state, state_of

SHORT_PHONE = (390, 664)
SMALL_SCREENS = [(320, 568), (844, 390), SHORT_PHONE]
CLUB = {"teams": 2, "ask_partner": True, "wild_freezes": True, "cut_bonus": 100}
QUESTION = "Partner, may I go out?"

# A bubble goes by itself, perhaps before a slow test has looked.
KEEP_WHAT_IS_SAID = """() => new MutationObserver(() => (window.said ??= bubbles.textContent))
    .observe(bubbles, { childList: true })"""


def test_a_player_asks_the_partner_answers_and_everyone_hears_both(sit, host, guest, third):
    table = in_play(host, guest, third, register("Fourth"), game="hand-and-foot", options=CLUB)
    state = state_of(table)
    hands = with_item(state.hands, 2, ("4C", "4D", "8S"))
    set_state(table, replace(state, feet=((), state.feet[1], (), state.feet[3]), hands=hands))
    books = ["KH " * 7, "QH " * 5 + "2C 2D"]
    arrange(table, "KS 5S", books=books, pile="5H 2S 9D", drawn=True, cut=(1,))
    asker, partner = sit(table, host, size=SHORT_PHONE), sit(table, third, size=SHORT_PHONE)
    rival = sit(table, guest, size=TABLET).page
    rival.evaluate(KEEP_WHAT_IS_SAID)
    partner.choose("8S")  # A choice made while waiting must not hide the question.

    asker.put(["KS"], "book-0")
    expect(asker.page.locator("#advice")).to_contain_text("your partner's yes")
    assert layout_checks.faults_on_every_screen(asker.page, SMALL_SCREENS, in_view=["#ask"]) == []
    asker.tap("ask")

    rival.wait_for_function("question => window.said?.includes(question)", arg=QUESTION)
    expect(rival.locator("#prompt")).to_contain_text("Waiting for Third to answer")
    expect(partner.page.locator("#prompt")).to_contain_text(QUESTION)
    assert partner.page.title().startswith("Your turn")
    answers = ["#yes", "#no", "#prompt"]
    assert layout_checks.faults_on_every_screen(partner.page, SMALL_SCREENS, in_view=answers) == []
    partner.tap("yes")

    expect(rival.locator("#latest")).to_have_text("Third said yes.")
    asker.settle(version=2)
    asker.tap("book-0")
    asker.settle(version=3)
    expect(asker.page.locator("#advice")).to_contain_text("go out!")
    asker.tap("pile")
    expect(rival.locator("#result-title")).to_contain_text("Host went out")
    expect(rival.locator("#result")).to_contain_text("1 exact cut")
    assert store.load(table.pk).finished[0].details["seat"] == 0
