"""A turn of each game in real WebKit and Firefox, by the table's stable hooks alone."""

from games.storage import store
from tests.browser.positions import arrange
from tests.support.tables import in_play, play_turn, register, state_of

WATCH_FOR_FAULTS = """window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (it) => faults.push(`${it.message ?? it.reason ?? it.blockedURI}`));
}"""
# No script failed: the browser says that it will report a change of size in the next frame.
RESIZE_PUT_OFF = "ResizeObserver loop completed with undelivered notifications."


class Seat:
    def __init__(self, browser, site, table, user):
        self.browser, self.table = browser, table
        browser.visit(site, table.get_absolute_url(), user)
        browser.run(WATCH_FOR_FAULTS)
        self.catch_up()

    def catch_up(self):
        version = store.load(self.table.pk).version
        self.browser.find(f"[data-connected]:not([data-busy]) #table[data-version='{version}']")

    def hand(self):
        return self.browser.run(
            "return [...document.querySelectorAll('#hand [data-card]')].map(it => it.dataset.card)"
        )

    def choose(self, *cards):
        for card in cards:
            self._choose(f"#hand [data-card='{card}']")

    def _choose(self, card):
        chosen = f"{card}[aria-pressed=true]"
        self.browser.press(f"{card}[aria-pressed=false]", until=lambda: self.browser.all(chosen))

    def move(self, control):
        before = store.load(self.table.pk).version
        self.browser.press(control, until=lambda: store.load(self.table.pk).version > before)
        self.catch_up()

    def sees_the_others_play(self):
        while store.load(self.table.pk).turn != 0:
            play_turn(self.table)
        self.catch_up()
        self.browser.find("#prompt[data-mine]")
        assert set(self.browser.run("return faults")) <= {RESIZE_PUT_OFF}


def test_a_turn_of_each_game(site, other_browser, host, guest):
    """One test, since starting a browser costs more than both turns."""
    table = in_play(host, guest, register("North"), game="hand-and-foot")
    stock = ("4C", "9D") * 20
    arrange(table, "AS AH AD 5C 6S", stock=stock)
    seat = Seat(other_browser, site, table, host)
    seat.move("#stock")
    seat.choose("AS", "AH", "AD")
    other_browser.press("[data-target=new]", lambda: other_browser.all("[data-target=commit]"))
    seat.move("[data-target=commit]")
    seat.choose("5C")
    seat.move("#pile")
    state = state_of(table)
    assert [book.rank for book in state.sides[0].books] == ["A"]
    assert "5C" in state.pile
    assert sorted(seat.hand()) == sorted(state.hands[0]) == ["4C", "6S", "9D"]
    seat.sees_the_others_play()

    table = in_play(host, guest, game="castelino")
    seat = Seat(other_browser, site, table, host)
    before = seat.hand()
    seat.choose(before[0])
    seat.move("#stock")
    assert sorted(seat.hand()) == sorted(state_of(table).hands[0]) != sorted(before)
    seat.sees_the_others_play()
