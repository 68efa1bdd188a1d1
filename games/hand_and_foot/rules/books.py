"""Books, and what may be played on them."""

from dataclasses import dataclass
from typing import Literal

from games.hand_and_foot.rules.cards import WILD_RANK, WILDS, is_three, rank_name
from games.hand_and_foot.rules.options import BOOK_SIZE, Options
from games.rules.cards import Cards, name
from games.rules.game import IllegalMove, Json
from games.rules.glossary import Phrase
from games.rules.moves import with_item
from games.rules.words import counted

SMALLEST_BOOK = 3
TARGETS = ("new", "open", "closed")

Colour = Literal["red", "black", "wild"]


@dataclass(frozen=True, slots=True)
class Book:
    rank: str
    cards: Cards  # In the order laid. Any past the seventh are saved.
    wilds: int

    @classmethod
    def of(cls, rank: str, cards: Cards) -> "Book":
        return cls(rank, cards, sum([card in WILDS for card in cards]))

    @property
    def closed(self) -> bool:
        return len(self.cards) >= BOOK_SIZE

    @property
    def saved(self) -> Cards:
        return self.cards[BOOK_SIZE:]

    @property
    def colour(self) -> Colour:
        """The book's colour, or the colour that it would have if naturals closed it."""
        if self.rank == WILD_RANK:
            return "wild"
        return "black" if self.wilds else "red"


Books = tuple[Book, ...]  # In the order started.


@dataclass(frozen=True, slots=True)
class Play:
    to: str
    rank: str
    cards: Cards

    def as_json(self) -> Json:
        return {"to": self.to, "rank": self.rank, "cards": list(self.cards)}


Plays = tuple[Play, ...]


def find(books: Books, rank: str, *, closed: bool) -> int | None:
    """The place of the open book of a rank, or of the latest closed one."""
    for place in range(len(books) - 1, -1, -1):
        if books[place].rank == rank and books[place].closed == closed:
            return place
    return None


def closed_count(books: Books, colour: Colour) -> int:
    return sum([book.closed and book.colour == colour for book in books])


def most_wilds(options: Options, naturals: int) -> int:
    """How many wilds one book may hold beside this many naturals."""
    return min(options.max_wilds, naturals if options.wilds_may_equal else naturals - 1)


def is_only_book(options: Options, books: Books, rank: str) -> bool:
    """Whether there is a book of this rank that no other may ever follow."""
    if options.second_books or rank == WILD_RANK:
        return False
    return any(book.rank == rank for book in books)


def play_on(options: Options, books: Books, play: Play) -> Books:
    """The books after one play. Raises IllegalMove."""
    _check_cards(options, play)
    wilds = tuple([card for card in play.cards if card in WILDS])
    laid = wilds + tuple([card for card in play.cards if card not in WILDS])
    if play.to == "new":
        _check_start(options, books, play)
        place, book = len(books), Book(play.rank, (), 0)
    else:
        place = _place(books, play)
        book = books[place]
    grown = Book(play.rank, book.cards + laid, book.wilds + len(wilds))
    if not options.save_cards:
        _check_size(book, grown)
    if wilds:
        _check_wilds(options, book, grown)
    return with_item(books, place, grown)


def take_back(books: Books, play: Play) -> Books:
    """Undo the latest play on the books."""
    place = max(
        place
        for place, book in enumerate(books)
        if book.rank == play.rank and (book.closed or play.to != "closed")
    )
    if play.to == "new":
        return books[:place]
    return with_item(books, place, Book.of(play.rank, books[place].cards[: -len(play.cards)]))


def _check_cards(options: Options, play: Play) -> None:
    if not play.cards:
        raise IllegalMove("Choose at least one card to lay.")
    if play.rank == "3" or any(map(is_three, play.cards)):
        raise IllegalMove("A three is never laid in a book. You can only discard it.")
    if play.rank == "2":
        raise IllegalMove("Twos are wild, so there is no book of twos.")
    if play.rank == WILD_RANK and not options.wild_books:
        raise IllegalMove("There is no book of wilds at this table. Play wilds with naturals.")
    for card in play.cards:
        if card not in WILDS and card[0] != play.rank:
            raise IllegalMove(f"The {name(card)} cannot go in a book of {rank_name(play.rank)}.")


def _check_start(options: Options, books: Books, play: Play) -> None:
    if is_only_book(options, books, play.rank):
        raise IllegalMove(
            f"You already have a book of {rank_name(play.rank)}. "
            "At this table you cannot start a second."
        )
    if find(books, play.rank, closed=False) is not None:
        raise IllegalMove(
            f"You already have an open book of {rank_name(play.rank)}. "
            "Add to it: another can start once it has closed."
        )
    if len(play.cards) < SMALLEST_BOOK:
        raise IllegalMove("A new book needs at least three cards.")


def _place(books: Books, play: Play) -> int:
    place = find(books, play.rank, closed=play.to == "closed")
    if place is None:
        raise IllegalMove(f"You have no {play.to} book of {rank_name(play.rank)}.")
    return place


def _check_size(book: Book, grown: Book) -> None:
    if book.closed:
        raise IllegalMove("At this table nothing more goes on a closed book.")
    if len(grown.cards) > BOOK_SIZE:
        room = f", so this one has room for only {BOOK_SIZE - len(book.cards)} more"
        raise IllegalMove(
            f"At this table a book never holds more than seven cards{room if book.cards else ''}."
        )


def _check_wilds(options: Options, book: Book, grown: Book) -> None:
    if book.closed and not options.wilds_on_black:
        raise IllegalMove("A wild cannot go on a closed book.")
    if book.closed and book.colour != "black":
        raise IllegalMove(Phrase("A wild can go on a closed book only if that book is $black."))
    naturals = len(grown.cards) - grown.wilds
    if grown.rank != WILD_RANK and grown.wilds > most_wilds(options, naturals):
        if grown.wilds > options.max_wilds:
            raise IllegalMove(f"A book holds at most {counted(options.max_wilds, 'wild')}.")
        if options.wilds_may_equal:
            raise IllegalMove("A book cannot have more wilds than naturals.")
        raise IllegalMove("A book needs more naturals than wilds.")
    room = BOOK_SIZE - len(book.cards)
    if not book.closed and grown.wilds - book.wilds > room:
        raise IllegalMove(
            f"A book closes at seven cards, so this one has room for only {counted(room, 'wild')}."
        )
