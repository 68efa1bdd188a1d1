"""Cards as HTML. There are 53 faces, so each is made once.

Markup here and in the other regions leaves out optional quotes and never uses double ones, which
JSON would have to escape: every move sends it to every player.
"""

from collections.abc import Iterable
from functools import cache

from games.rules.cards import Card, name

BACK = "<b class='card back'></b>"
GAP = "<b class='card gap'></b>"

_INDICES = {"T": "10", "X": "Jk"}


def index(rank: str) -> str:
    """What is printed in a card's corner."""
    return _INDICES.get(rank, rank)


@cache
def face(card: Card) -> str:
    return f"<b class=card data-card={card} role=img aria-label='{name(card)}'>{index(card[0])}</b>"


@cache
def button(card: Card) -> str:
    """A card in the player's own hand."""
    label = name(card)
    return f"<button class=card data-card={card} aria-label='{label}'>{index(card[0])}</button>"


def faces(cards: Iterable[Card]) -> str:
    return "".join(map(face, cards))
