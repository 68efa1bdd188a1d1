"""What going out takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from games.hand_and_foot.rules.books import Books, Colour, closed_count
from games.hand_and_foot.rules.options import Options, in_round
from games.hand_and_foot.rules.view import View
from games.rules.glossary import Phrase
from games.rules.words import counted


@dataclass(frozen=True, slots=True)
class Need:
    """One line of the checklist."""

    what: Colour | Literal["foot", "partner", "yes"]
    have: int
    needed: int
    seat: int | None = None  # The seat whose foot, or whose permission, is needed.

    @property
    def met(self) -> bool:
        return self.have >= self.needed

    @property
    def missing(self) -> Phrase:
        """What is still wanted, to follow `Going out needs`."""
        if self.what == "foot":
            return Phrase("your foot picked up")
        if self.what == "partner":
            return Phrase("your partner's foot picked up")
        if self.what == "yes":
            return Phrase("your partner's yes")
        more = "more " if self.have else ""
        return Phrase(counted(self.needed - self.have, f"{more}${self.what} book"))


def books_needed(options: Options, number: int = 0) -> dict[Colour, int]:
    """The books needed to go out in round `number`."""
    return {
        "red": in_round(options.red_needed, number),
        "black": in_round(options.black_needed, number),
        "wild": in_round(options.wild_needed, number),
    }


def checklist(view: View, books: Books | None = None) -> tuple[Need, ...]:
    """What the viewer needs to go out, with their present books or with those given."""
    books = view.books if books is None else books
    return (
        *(
            Need(colour, closed_count(books, colour), needed)
            for colour, needed in books_needed(view.options, view.number).items()
            if needed
        ),
        Need("foot", int(view.in_foot), 1, view.seat),
        *_from_partners(view),
    )


def may_go_out(view: View, books: Books | None = None) -> bool:
    return all(need.met for need in checklist(view, books))


def fewest_to_keep(view: View, books: Books) -> int:
    """How many cards a lay-down that leaves these books must leave in the hand."""
    if not view.in_foot:
        return 0
    if not may_go_out(view, books):
        return 2
    return 1 if view.options.final_discard else 0


def may_keep(view: View, books: Books, kept: int) -> bool:
    """Whether a lay-down that leaves these books may leave just so many cards."""
    if kept >= 2 or not view.in_foot:
        return True
    return kept >= fewest_to_keep(view, books) and not (kept and view.options.out_by_laying)


def _from_partners(view: View) -> Iterator[Need]:
    if view.options.partner_foot_needed:
        for seat in view.partners:
            yield Need("partner", int(not view.foot_sizes[seat]), 1, seat)
    if view.options.must_ask and view.seat is not None:
        given = bool(view.answer) and view.turn == view.seat
        yield Need("yes", int(given), 1, view.next_partner(view.seat))
