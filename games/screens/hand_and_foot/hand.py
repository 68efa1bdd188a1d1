"""A player's hand, grouped by rank."""

from functools import lru_cache
from itertools import groupby

from games.rules.cards import JOKER, Card, Cards, plural
from games.rules.hand_and_foot.cards import NATURAL_RANKS, RED_THREES, is_three
from games.screens.cards import button
from games.screens.screen import REMEMBERED

# Low to high. Red and black threes stay apart, because they cost different amounts.
_GROUPS = ("red threes", "black threes", *map(plural, NATURAL_RANKS), "twos", "jokers")


@lru_cache(REMEMBERED)
def hand(cards: Cards) -> str:
    ordered = sorted(cards, key=_place)
    return "".join([_group(place, tuple(alike)) for place, alike in groupby(ordered, _place)])


@lru_cache(REMEMBERED)
def _group(place: int, cards: Cards) -> str:
    size = len(cards)
    whole = f"<button class=all aria-label='All {size} {_GROUPS[place]}'>All</button>"
    return f"<p>{''.join(map(button, cards))}{whole if size > 1 else ''}</p>"


@lru_cache(REMEMBERED)
def _place(card: Card) -> int:
    if is_three(card):
        return _GROUPS.index("red threes" if card in RED_THREES else "black threes")
    return _GROUPS.index("jokers" if card == JOKER else plural(card[0]))
