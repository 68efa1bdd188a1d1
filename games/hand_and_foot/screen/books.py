"""Books as HTML."""

from functools import lru_cache

from games.hand_and_foot.rules.books import Book
from games.hand_and_foot.rules.cards import NATURAL_RANKS, WILD_RANK, is_wild, rank_name
from games.hand_and_foot.rules.options import BOOK_SIZE
from games.hand_and_foot.rules.state import Side
from games.rules.cards import Cards
from games.rules.glossary import USUAL, Glossary
from games.rules.words import counted
from games.screens.cards import lying
from games.screens.partials import draw, joined, remembered
from games.screens.screen import REMEMBERED

_RANKS = NATURAL_RANKS + WILD_RANK
_SUITS = {"red": "HD", "black": "SC"}

_tile = remembered("hand-and-foot/_book.html")


def book_target(place: int) -> str:
    return f"book-{place}"


@lru_cache(REMEMBERED)
def side(laid: Side, own: bool, glossary: Glossary = USUAL, melt: int = 0) -> str:
    """The open books by rank, and then the closed ones. `melt` is given where sides' differ."""
    placed = sorted(enumerate(laid.books), key=lambda it: (it[1].closed, _RANKS.index(it[1].rank)))
    books = [drawn(book, book_target(place) if own else "", glossary) for place, book in placed]
    tiles = joined([*books, _red_threes(laid.red_threes)])
    closed = sum([book.closed for book in laid.books])
    counts = {"open": len(books) - closed, "closed": closed}
    return draw(
        "hand-and-foot/_side.html", own=own, books=tiles, glossary=glossary, melt=melt, **counts
    )


def tile(cards: Cards, *, kind: str, count: str, label: str, target: str, added: int = 0) -> str:
    """Cards in a cascade, the wilds showing at its head. `count` is a few characters under it."""
    *under, top = sorted(cards, key=lambda card: not is_wild(card))
    return _tile(
        cards=lying(under, top), kind=kind, count=count, label=label, target=target, saved=added
    )


@lru_cache(REMEMBERED)
def drawn(book: Book, target: str = "", glossary: Glossary = USUAL) -> str:
    size, saved = len(book.cards), len(book.saved)
    name = rank_name(book.rank).title()
    wilds = f", {counted(book.wilds, 'wild')}" if book.colour == "black" else ""
    if not book.closed:
        label = f"{name}: {size} of {BOOK_SIZE}{wilds}"
        return tile(
            book.cards, kind="open", count=f"{size}/{BOOK_SIZE}", label=label, target=target
        )
    colour = glossary[book.colour]
    return _tile(
        cards=_squared_up(book),
        kind=f"closed {book.colour}",
        count=colour.title(),
        saved=saved,
        label=f"{name}: closed {colour} book{f', {saved} saved' if saved else ''}{wilds}",
        target=target,
    )


def _squared_up(book: Book) -> str:
    """A closed book under a card of its colour. With no such card, its last is drawn as one."""
    under = sorted(book.cards, key=lambda card: not is_wild(card))
    if book.colour == "wild":
        return lying(under[:-1], under[-1])
    markers = [book.rank + suit for suit in _SUITS[book.colour]]
    top = next((card for card in markers if card in under), markers[0])
    under.remove(top if top in under else under[-1])
    return lying(under, top)


def _red_threes(threes: Cards) -> str:
    if not threes:
        return ""
    label = f"{counted(len(threes), 'red three')} on the table"
    return tile(threes, kind="threes", count=f"×{len(threes)}", label=label, target="")
