"""Hand and Foot, as the table page meets it."""

from functools import lru_cache
from html import escape

from games.rules.cards import Cards
from games.rules.game import Json
from games.rules.hand_and_foot import advice, going_out, pile
from games.rules.hand_and_foot.books import Book
from games.rules.hand_and_foot.going_out import Need
from games.rules.hand_and_foot.state import Side
from games.rules.hand_and_foot.view import View
from games.rules.words import counted
from games.screens import parts
from games.screens.cards import BACK, GAP, face
from games.screens.hand_and_foot import books, stories, targets
from games.screens.hand_and_foot.hand import hand
from games.screens.hand_and_foot.preview import preview
from games.screens.screen import REMEMBERED

UNDO = parts.target_button("undo", "Undo")


class HandAndFootScreen:
    classes = "hand-and-foot wilds"

    preview = staticmethod(preview)
    show = staticmethod(targets.show)
    story = staticmethod(stories.story)
    ending = staticmethod(stories.ending)
    verdict = staticmethod(stories.verdict)

    def round_note(self, view: View) -> str:
        return f"Melt {view.melt}"

    def holding(self, view: View, seat: int) -> str:
        held, foot = view.hand_sizes[seat], view.foot_sizes[seat]
        if foot:
            return f"{BACK}Hand {held} {BACK}Foot {foot}"
        return f"<mark>In the foot</mark> {BACK}{counted(held, 'card')}"

    def laid(self, view: View, side: int, *, own: bool) -> str:
        return books.side(view.sides[side], own)

    def left_on_the_table(self, details: Json, side: int) -> str:
        laid = tuple(Book.of(rank, tuple(cards)) for rank, *cards in details["books"][side])
        return books.side(Side(laid), False) if laid else ""

    def piles(self, view: View) -> str:
        heaps = _heaps(view.stock_size, view.top, view.pile_size, view.seat is not None)
        if view.seat is None or view.turn != view.seat or view.drawn:
            return heaps
        note = _why_not_pile(view) or f"You can take the pile: {counted(view.pile_reach, 'card')}."
        return f"{heaps}<p id=pile-note>{note}</p>"

    def hand(self, view: View) -> str:
        return hand(view.hand)

    def fresh(self, view: View) -> Cards:
        return view.fresh

    def goal(self, view: View, names: tuple[str, ...]) -> str:
        return _checklist(going_out.checklist(view), names)

    def buttons(self, view: View) -> str:
        return UNDO if view.lays and advice.can_undo(view) else ""

    def prompt(self, view: View) -> str:
        if not view.drawn:
            return f"Tap the stock to draw{'' if _why_not_pile(view) else ', or take the pile'}."
        if view.in_foot and len(view.hand) == 1:
            return "Discard your last card to go out!"
        if view.melt_needed:
            return f"Set out books worth {view.melt} for the melt, or discard a card."
        return "Choose cards to lay, or one to discard."


@lru_cache(REMEMBERED)
def _heaps(stock_size: int, top: str | None, pile_size: int, seated: bool) -> str:
    size = counted(pile_size, "card") if top else "empty"
    discards = parts.heap("pile", face(top) if top else GAP, "Pile", size, seated=seated)
    return parts.stock(stock_size, seated=seated) + discards


@lru_cache(REMEMBERED)
def _why_not_pile(view: View) -> str | None:
    return pile.taking(view).why_not


@lru_cache(REMEMBERED)
def _checklist(needs: tuple[Need, ...], names: tuple[str, ...]) -> str:
    items = "".join(
        f"<li class={'met' if need.met else 'unmet'}>{_need(need, names)}"
        f"<span class=visually-hidden>: {'done' if need.met else 'still needed'}</span></li>"
        for need in needs
    )
    return f"<span id=goal-title>To go out</span><ul aria-labelledby=goal-title>{items}</ul>"


def _need(need: Need, names: tuple[str, ...]) -> str:
    if need.seat is not None:
        return (
            "your foot" if need.what == "foot" else f"<bdi>{escape(names[need.seat])}</bdi>’s foot"
        )
    if need.needed == 1:
        return f"{need.what} book"
    return f"{min(need.have, need.needed)} of {need.needed} {need.what} books"
