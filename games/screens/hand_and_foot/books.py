"""Books as HTML."""

from functools import lru_cache

from games.rules.cards import Cards
from games.rules.hand_and_foot.books import Book
from games.rules.hand_and_foot.cards import NATURAL_RANKS, WILD_RANK, rank_name
from games.rules.hand_and_foot.options import BOOK_SIZE
from games.rules.hand_and_foot.state import Side
from games.rules.words import counted
from games.screens.cards import index
from games.screens.screen import REMEMBERED

NEW_BOOK = (
    "<button id=new class='book new' data-target=new><b aria-hidden=true>+</b>New book</button>"
)
STAR = "★"

_RANKS = NATURAL_RANKS + WILD_RANK


def book_target(place: int) -> str:
    return f"book-{place}"


@lru_cache(REMEMBERED)
def side(laid: Side, own: bool) -> str:
    """The open books by rank, and then the closed ones."""
    placed = sorted(enumerate(laid.books), key=lambda it: (it[1].closed, _RANKS.index(it[1].rank)))
    books = [_book(book, book_target(place) if own else "") for place, book in placed]
    content = "".join(books) + _red_threes(laid.red_threes)
    if own:
        return NEW_BOOK + content
    return content if books else f"{content}<p class=unmelted>No melt yet</p>"


def tile(rank: str, *, kind: str, count: str, wilds: int, label: str, target: str) -> str:
    """A book's rank, a few characters under it, and a star for its wilds."""
    stars = f"<i>{STAR}{wilds}</i>" if wilds and rank != WILD_RANK else ""
    content = f"<b>{STAR if rank == WILD_RANK else index(rank)}</b>{count}{stars}"
    if target:
        return (
            f"<button class='book {kind}' data-target={target} aria-label='{label}'>"
            f"{content}</button>"
        )
    return f"<span class='book {kind}' role=img aria-label='{label}'>{content}</span>"


@lru_cache(REMEMBERED)
def _book(book: Book, target: str) -> str:
    size, saved = len(book.cards), len(book.saved)
    kind: str
    if book.closed:
        kind, count = book.colour, book.colour.title() + (f"<u>+{saved}</u>" if saved else "")
        state = f"closed {book.colour} book" + (f", {saved} saved" if saved else "")
    else:
        kind, count, state = f"of-{size}", f"{size}/{BOOK_SIZE}", f"{size} of {BOOK_SIZE}"
    wilds = f", {counted(book.wilds, 'wild')}" if book.colour == "black" else ""
    label = f"{rank_name(book.rank).title()}: {state}{wilds}"
    return tile(book.rank, kind=kind, count=count, wilds=book.wilds, label=label, target=target)


def _red_threes(threes: Cards) -> str:
    if not threes:
        return ""
    label = f"{counted(len(threes), 'red three')} on the table"
    return tile("3", kind="threes", count=f"×{len(threes)}", wilds=0, label=label, target="")
