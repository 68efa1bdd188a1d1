"""Plays at a table through the page's own controls, as a person would."""

from playwright.sync_api import expect

from games.hand_and_foot.rules.books import find
from games.models import Status
from games.storage import store
from tests.support.tables import next_move

MOST_KEYS = 60


class TablePage:
    """One player's table. `press` is how they work a control: by mouse, unless a subclass says."""

    def __init__(self, page):
        self.page = page
        self.settle()

    def press(self, selector):
        self.page.locator(selector).first.click()

    def settle(self, version=0):
        """Waits until the page is connected, shows this version, and is waiting for nothing."""
        self.page.wait_for_function(
            """version => document.querySelector("#question[open]") || (
                document.body.matches("[data-connected]:not([data-busy])")
                && document.querySelector("#table").dataset.version >= version)""",
            arg=version,
        )

    def lit(self):
        self.settle()
        lit = self.page.locator("#table .lit")
        return set(lit.evaluate_all("targets => targets.map(target => target.dataset.target)"))

    def selection(self):
        pressed = self.page.locator("#hand .card[aria-pressed=true]:visible")
        return pressed.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def card(self, card):
        """In a stacked hand a tap on the stack takes a card of that rank, of whichever suit."""
        if self.page.locator(".tray.stacked").count():
            return f"#hand p:has([data-card='{card}']) .card:not(.under)"
        return f"#hand [data-card='{card}'][aria-pressed=false]:not([hidden])"

    def choose(self, *cards):
        for card in cards:
            self.press(self.card(card))

    def put(self, cards, target):
        self.choose(*cards)
        self.tap(target)

    def tap(self, target):
        self.press(f"[data-target='{target}']")
        self.settle()

    def agree(self):
        if self.page.locator("#question[open]").count():
            self.press("#question [value=yes]")

    def dismiss_results(self):
        while self.page.locator("#dismiss").count():
            number = self.page.locator("#result").get_attribute("data-round")
            shown = self.page.locator(f"#result[data-round='{number}']")
            self.press("#dismiss")
            expect(shown).to_have_count(0)

    def play(self, move, view, version):
        """Makes a move, given as in a record, and waits for the table to show it."""
        self.settle(version)
        self.dismiss_results()
        if self.page.locator("#clear").is_visible():
            self.press("#clear")
        getattr(self, f"_{move['type']}")(move, view)
        self.agree()
        self.settle(version + 1)

    def _draw(self, move, view):
        self.tap("stock")

    def _undo(self, move, view):
        self.tap("undo")

    def _ask(self, move, view):
        self.tap("ask")

    def _answer(self, move, view):
        self.tap("yes" if move["yes"] else "no")

    def _declare(self, move, view):
        self.tap("declare")

    def _discard(self, move, view):
        self.put([move["card"]], "pile")

    def _turn(self, move, view):
        self.put(move["throw"], "stock" if move["take"] == "stock" else "pile")

    def _lay(self, move, view):
        """After the melt each play is a move of its own, so only the first is made here."""
        plays = move["plays"]
        for place, play in enumerate(plays):
            self._play(play, view, plays[:place])
            if not self.page.locator("#commit").count():
                return
        self.tap("commit")

    def _take_pile(self, move, view):
        first, *rest = plays = move["plays"]
        self.tap("pile")
        if not self.page.locator("#commit").count():
            self._play(first, view, [])
        elif first["cards"]:  # The top card has gone to its only place.
            self.put(first["cards"], "staged-0")
        for place, play in enumerate(rest, start=1):
            self._play(play, view, plays[:place])
        self.tap("commit")

    def _play(self, play, view, earlier):
        self.put(play["cards"], _book_for(play, view, earlier))


def _book_for(play, view, earlier):
    if play["to"] == "new":
        return "new"
    staged = [at for at, other in enumerate(earlier) if other["rank"] == play["rank"]]
    if staged:
        return f"staged-{staged[-1]}"
    return f"book-{find(view.books, play['rank'], closed=play['to'] == 'closed')}"


class ByTouch(TablePage):
    """For a page visited with `has_touch=True`."""

    def press(self, selector):
        self.page.locator(selector).first.tap()


class WithShortcuts(ByTouch):
    """Taps “Lay all that fit” whenever it is there, and discards any card that the page chose."""

    def play(self, move, view, version):
        self.settle(version)
        self.dismiss_results()
        if self.page.locator("#lay-all").count():
            self.tap("lay-all")
        elif move["type"] == "discard" and self.selection():
            self.tap("pile")
        else:
            return super().play(move, view, version)
        self.agree()
        return self.settle(version + 1)


class ByDragging(TablePage):
    """Drags cards to their place, having tapped all but the last. `pointer` is from finger.py."""

    def __init__(self, page, pointer):
        super().__init__(page)
        self.pointer = pointer(page)
        self.drags = 0

    def drag(self, handle, target):
        self.settle()
        end = self.pointer.spot(f"[data-target='{target}']")
        self.pointer.drag(self.pointer.spot(handle), end)
        self.drags += 1
        self.settle()

    def put(self, cards, target):
        if not cards:
            return self.tap(target)
        stacked = self.page.locator(".tray.stacked").count()
        # A stack that has a card chosen gives no more to a drag.
        self.choose(*(cards if stacked and len(cards) > 1 else cards[:-1]))
        return self.drag(self.card(cards[-1]), target)


class ByKeyboard(TablePage):
    """Reaches each control with Tab and the arrow keys, and never sets the focus itself."""

    def press(self, selector):
        control = self.page.locator(selector).first.element_handle()
        for _ in range(MOST_KEYS):
            key = control.evaluate(
                """control => {
                    const focused = document.activeElement;
                    if (control === focused) return "Enter";
                    const ahead = focused.compareDocumentPosition(control) & 4;
                    if (control.closest("[role=toolbar]")?.contains(focused)) {
                        return ahead ? "ArrowRight" : "ArrowLeft";
                    }
                    return ahead ? "Tab" : "Shift+Tab";
                }"""
            )
            self.page.keyboard.press(key)
            if key == "Enter":
                return
        raise AssertionError(f"The keyboard cannot reach {selector}.")


def play_on(table, players, until=lambda snapshot: False):
    """Each person's page plays a bot's choices, to the end of the game or until `until` holds.

    `players` has a TablePage for each user's id. Seats with bots are left to the server.
    """
    while (snapshot := store.load(table.pk)).status == Status.PLAYING and not until(snapshot):
        player = snapshot.players[snapshot.turn]
        if player.bot:
            next(iter(players.values())).settle(snapshot.version + 1)
        else:
            _, version, move = next_move(table)
            players[player.user_id].play(move, snapshot.view(snapshot.turn), version)
