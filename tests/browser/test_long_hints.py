"""The longest hint that there can be leaves the table whole."""

from games.bots.hint_text import LONGEST
from tests.browser.chromium import PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE, TABLET
from tests.browser.layout_checks import faults_on_every_screen
from tests.browser.positions import arrange
from tests.support.tables import in_play

LONG = (
    "Throw an eight and take the open card: your jack is easier to pair, as any ten or picture"
    " will do; the open card and your three will shed 6 next turn."
)


def lengthen(route):
    route.fulfill(json=route.fetch().json() | {"reason": LONG})


def test_the_longest_hint_fits_in_both_games(sit, host):
    assert len(LONG) == LONGEST
    hand_and_foot = in_play(host, "easy", "easy", game="hand-and-foot")
    hand, books = "3H 4S 5S 5H 6D 8C 9D JS QS KH AS 2C", ["7H 7S 7D", "TH TS TD 2D"]
    arrange(hand_and_foot, hand, books=books, drawn=True)

    for table in (hand_and_foot, in_play(host, "easy", "easy", "easy")):
        player = sit(table, host)
        player.page.route("**/hint/", lengthen)
        player.press("#hint")
        player.page.get_by_text(LONG).first.wait_for()

        sizes = [PHONE_IN_SAFARI, PHONE_ON_ITS_SIDE, TABLET]
        assert faults_on_every_screen(player.page, sizes, in_view=["#advice"]) == []
