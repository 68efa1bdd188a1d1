"""What going out takes."""

from dataclasses import dataclass
from typing import Literal

from games.rules.hand_and_foot.books import Books, Colour, closed_count
from games.rules.hand_and_foot.options import Options
from games.rules.hand_and_foot.view import View
from games.rules.words import counted


@dataclass(frozen=True, slots=True)
class Need:
    """One line of the checklist."""

    what: Colour | Literal["foot", "partner"]
    have: int
    needed: int
    seat: int | None = None  # Whose foot.

    @property
    def met(self) -> bool:
        return self.have >= self.needed

    @property
    def missing(self) -> str:
        """What is still wanted, to follow `Going out needs`."""
        if self.what == "foot":
            return "your foot picked up"
        if self.what == "partner":
            return "your partner's foot picked up"
        more = "more " if self.have else ""
        return counted(self.needed - self.have, f"{more}{self.what} book")


def books_needed(options: Options) -> dict[Colour, int]:
    return {"red": options.red_needed, "black": options.black_needed, "wild": options.wild_needed}


def checklist(view: View, books: Books | None = None) -> tuple[Need, ...]:
    """For the viewer, with the books that they have or with those given."""
    books = view.books if books is None else books
    return (
        *(
            Need(colour, closed_count(books, colour), needed)
            for colour, needed in books_needed(view.options).items()
            if needed
        ),
        Need("foot", int(view.in_foot), 1, view.seat),
        *(Need("partner", int(not view.foot_sizes[seat]), 1, seat) for seat in view.partners),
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
