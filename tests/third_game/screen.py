"""High Card, as the table page meets it."""

from games.rules.cards import name
from games.rules.game import IllegalMove
from games.screens import parts
from games.screens.cards import GAP, button, face
from games.screens.choices import Choice, Preview, Tap, attempt
from games.screens.partials import draw
from games.screens.screen import Screen, Story
from tests.third_game.rules import View, check_show


class HighCardScreen(Screen[View]):
    classes = "high-card"
    stylesheet = "high-card/table.css"

    def round_note(self, view):
        return "Highest wins"

    def holding(self, view, seat):
        return "Has shown" if view.shown[seat] else "Choosing"

    def laid(self, view, side, *, own):
        return face(view.shown[side]) if view.shown[side] else ""

    def piles(self, view):
        return parts.heap("pile", GAP, "Show", "one card", seated=view.seat is not None)

    def hand(self, view):
        return draw("high-card/_hand.html", cards=[button(card) for card in view.hand])

    def fresh(self, view):
        return None

    def goal(self, view, names):
        return ""

    def buttons(self, view):
        return ""

    def prompt(self, view):
        return "Tap a card, then Show."

    def preview(self, view, choice):
        return Preview({"pile": attempt(_show, view, choice.selected)})

    def show(self, view, move):
        return Choice((move["card"],)), "pile"

    def story(self, event, mover):
        card = event["card"]
        return Story(f"{mover} showed the {name(card)}.", [("seat", "pile", [card])])

    def ending(self, details, names):
        return "Everyone showed a card"

    def left_on_the_table(self, details, side):
        return face(details["shown"][side])

    def verdict(self, details, seat):
        return ("Highest", "gold") if details["lines"][seat] else ("", "")


def _show(view, selected):
    if len(selected) != 1:
        raise IllegalMove("Tap one card first.")
    check_show(view, selected[0])
    return Tap(move={"type": "show", "card": selected[0]}, lit=True)


SCREEN = HighCardScreen()
