"""Cards as HTML. There are 53 faces, so each is made once.

A face leaves out optional quotes and never uses double ones, which JSON would have to escape:
faces are most of what a move sends.
"""

from collections.abc import Iterable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules.cards import Card, name
from games.screens.partials import joined

BACK = SafeString("<b class='card back'></b>")
GAP = SafeString("<b class='card gap'></b>")

_FACE = "<b class=card data-card={} role=img aria-label='{}'>{}</b>"
_BUTTON = "<button class=card data-card={} aria-label='{}'>{}</button>"
_TOP = "<b class=card data-card={}>{}</b>"
_EDGE = "<i data-card={}></i>"
_INDICES = {"T": "10", "X": "Jk"}


def index(rank: str) -> str:
    """What is printed in a card's corner."""
    return _INDICES.get(rank, rank)


@cache
def face(card: Card) -> SafeString:
    return format_html(_FACE, card, name(card), index(card[0]))


@cache
def button(card: Card) -> SafeString:
    """A card in the player's own hand."""
    return format_html(_BUTTON, card, name(card), index(card[0]))


def faces(cards: Iterable[Card]) -> SafeString:
    return joined(map(face, cards))


def lying(under: Iterable[Card], top: Card) -> SafeString:
    """Overlapping cards. The enclosing element must label them for screen readers."""
    return joined([*map(_edge, under), _top(top)])


@cache
def _edge(card: Card) -> SafeString:
    return format_html(_EDGE, card)


@cache
def _top(card: Card) -> SafeString:
    return format_html(_TOP, card, index(card[0]))
