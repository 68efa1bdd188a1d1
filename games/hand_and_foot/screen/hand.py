"""A player's hand, grouped by rank."""

from functools import lru_cache
from itertools import groupby

from games.hand_and_foot.rules.cards import NATURAL_RANKS, RED_THREES, is_three
from games.rules.cards import JOKER, Card, Cards, plural
from games.screens.cards import button
from games.screens.partials import draw, joined
from games.screens.screen import REMEMBERED

# Low to high. Red and black threes stay apart, because they cost different amounts.
_GROUPS = ("red threes", "black threes", *map(plural, NATURAL_RANKS), "twos", "jokers")


@lru_cache(REMEMBERED)
def hand(cards: Cards) -> str:
    ordered = sorted(cards, key=_place)
    return joined([_group(place, tuple(alike)) for place, alike in groupby(ordered, _place)])


@lru_cache(REMEMBERED)
def _group(place: int, cards: Cards) -> str:
    buttons = joined(map(button, cards))
    return draw("hand-and-foot/_rank.html", cards=buttons, size=len(cards), rank=_GROUPS[place])


@lru_cache(REMEMBERED)
def _place(card: Card) -> int:
    if is_three(card):
        return _GROUPS.index("red threes" if card in RED_THREES else "black threes")
    return _GROUPS.index("jokers" if card == JOKER else plural(card[0]))
