"""The score of a round, line by line."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from games.hand_and_foot.rules.books import Book, Colour
from games.hand_and_foot.rules.cards import RED_THREES, is_three, total
from games.hand_and_foot.rules.options import BOOK_SIZE, Options, sides
from games.hand_and_foot.rules.state import Side, State, revealed
from games.rules.cards import Cards
from games.rules.game import Details, Result
from games.rules.glossary import USUAL, Glossary, Phrase
from games.rules.words import counted

Line = tuple[str, int]

_phrase = lru_cache(Phrase)  # The bots score a table many times for each move.


class Count(Details):
    """`ending` is "out" or "stock", and `seat` is whoever went out."""

    books: list[list[list[str]]]  # By side. A book is its rank and then its cards.


class OnTable(NamedTuple):
    """What a side has laid, as far as its score goes."""

    books: Mapping[Colour, int]  # Closed ones.
    sevens: int  # How many of the red books are of sevens.
    points: int  # Of the cards that score.
    red_threes: int


class AtEnd(NamedTuple):
    """The rest of what a side scores."""

    went_out: bool
    cuts: int
    red_threes: int  # This and the next field count cards left in hands and feet.
    black_threes: int
    cards: int | None  # The others, if they were counted.
    points: int


def colour_bonuses(options: Options) -> dict[Colour, int]:
    return {"red": options.red_bonus, "black": options.black_bonus, "wild": options.wild_bonus}


def result(state: State) -> Result:
    assert state.turn is None, "The round is not over."
    sheets = [
        _lines(state.options, _on_table(state.options, state.sides[side]), _ending(state, seats))
        for side, seats in enumerate(sides(state.options, len(state.hands)))
    ]
    details: Count = {
        "ending": "stock" if state.went_out is None else "out",
        "seat": state.went_out,
        "hands": list(revealed(state)),
        "books": [[[book.rank, *book.cards] for book in side.books] for side in state.sides],
        "lines": [[{"label": label, "points": points} for label, points in it] for it in sheets],
    }
    return Result(tuple(sum(points for _, points in sheet) for sheet in sheets), details)


def table_score(options: Options, side: Side) -> int:
    """What a side's books and red threes are worth as they lie."""
    return sum(points for _, points in _table_lines(options, _on_table(options, side)))


def lines(options: Options, laid: OnTable, end: AtEnd, glossary: Glossary = USUAL) -> list[Line]:
    """A side's score, for a table and for a score pad alike."""
    return [(glossary.say(label), points) for label, points in _lines(options, laid, end)]


def _lines(options: Options, laid: OnTable, end: AtEnd) -> list[Line]:
    cards = "Cards" if end.cards is None else counted(end.cards, "card")
    every = [
        *_table_lines(options, laid),
        ("Going out", end.went_out * options.out_bonus),
        (counted(end.cuts, "exact cut"), end.cuts * options.cut_bonus),
        (f"{counted(end.red_threes, 'red three')} left over", -end.red_threes * options.red_three),
        (
            f"{counted(end.black_threes, 'black three')} left over",
            -end.black_threes * options.black_three,
        ),
        (f"{cards} left over", -end.points),
    ]
    return [line for line in every if line[1]]


def _table_lines(options: Options, laid: OnTable) -> Iterator[Line]:
    for colour, bonus in colour_bonuses(options).items():
        count = laid.books[colour]
        yield _phrase(counted(count, f"${colour} book")), count * bonus
    sevens, threes = counted(laid.sevens, "$red book"), laid.red_threes
    yield _phrase(f"Extra for {sevens} of sevens"), laid.sevens * options.sevens_bonus
    yield "Cards on the table", laid.points
    yield f"{counted(threes, 'red three')} on the table", threes * options.red_three_bonus


def _on_table(options: Options, side: Side) -> OnTable:
    closed = [book for book in side.books if book.closed]
    colours = [book.colour for book in closed]
    return OnTable(
        books={colour: colours.count(colour) for colour in colour_bonuses(options)},
        sevens=sum(book.rank == "7" and book.colour == "red" for book in closed),
        points=sum(total(options, _scoring(options, book)) for book in side.books),
        red_threes=len(side.red_threes),
    )


def _scoring(options: Options, book: Book) -> Cards:
    seven = book.cards[:BOOK_SIZE] if options.closed_cards_score or not book.closed else ()
    return seven + book.saved if options.saved_cards_score else seven


def _ending(state: State, seats: tuple[int, ...]) -> AtEnd:
    left = [card for seat in seats for card in state.hands[seat] + state.feet[seat]]
    others = [card for card in left if not is_three(card)]
    red_threes = sum(card in RED_THREES for card in left)
    return AtEnd(
        went_out=state.went_out in seats,
        cuts=sum(seat in state.cut for seat in seats),
        red_threes=red_threes,
        black_threes=len(left) - len(others) - red_threes,
        cards=len(others),
        points=total(state.options, others),
    )
