"""The `Screen` implementation for Castelino's Card Game."""

from functools import lru_cache

from games.castelino.rules import checks
from games.castelino.rules.options import Options
from games.castelino.rules.scoring import Showdown
from games.castelino.rules.state import View
from games.castelino.screen import preview, stories
from games.castelino.screen.meanings import card_points, meanings
from games.rules.cards import Card, Cards, name
from games.screens import parts
from games.screens.cards import button, face
from games.screens.meanings import Meaning
from games.screens.partials import draw, joined, remembered
from games.screens.screen import REMEMBERED, Screen

_card = remembered("castelino/_card.html")
_total = remembered("castelino/_total.html")


class CastelinoScreen(Screen[View]):
    classes = "castelino"
    stylesheet = "castelino/table.css"

    show = staticmethod(preview.show)
    preview = staticmethod(preview.preview)
    story = staticmethod(stories.story)
    instruction = staticmethod(stories.instruction)
    moment = staticmethod(stories.moment)
    ending = staticmethod(stories.ending)
    verdict = staticmethod(stories.verdict)
    card_points = staticmethod(card_points)

    def meanings(self, options: Options) -> list[Meaning]:
        return meanings(options, self.glossary)

    def round_note(self, view: View) -> str:
        return "Lowest wins"

    def holding(self, view: View, seat: int) -> str:
        return _holding(view.hand_sizes[seat], view.owed[seat])

    def laid(self, view: View, side: int, *, own: bool) -> str:
        return ""

    def left_on_the_table(self, details: Showdown, side: int) -> str:
        return ""

    def piles(self, view: View) -> str:
        return _heaps(view.stock_size, view.open_card, view.seat is not None)

    def hand(self, view: View) -> str:
        return _hand(view.hand)

    def fresh(self, view: View) -> None:
        return None

    def goal(self, view: View, names: tuple[str, ...]) -> str:
        return _total(total=view.total)

    def buttons(self, view: View) -> str:
        return parts.target_button("declare", "Declare")

    def prompt(self, view: View) -> str:
        if checks.must_declare(view):
            return "Your only card is an ace, so you must declare."
        if view.my_owed:
            return f"You took the {name(view.my_owed)}, so throw it with a card that it pairs with."
        most = view.options.max_throw
        several = "a pair" if most == 2 else f"up to {most} alike"
        return f"Choose a card or {several} to throw, or declare."


@lru_cache(REMEMBERED)
def _holding(size: int, owed: Card | None) -> str:
    backs = parts.backs(size - bool(owed))
    return draw(
        "castelino/_card_backs.html", backs=backs, size=size, owed=face(owed) if owed else ""
    )


@lru_cache(REMEMBERED)
def _heaps(stock_size: int, open_card: Card, seated: bool) -> str:
    showing = parts.heap("pile", face(open_card), "Open card", "", seated=seated)
    return parts.stock(stock_size, seated=seated) + showing


@lru_cache(REMEMBERED)
def _hand(cards: Cards) -> str:
    return joined([_card(card=button(card)) for card in cards])
