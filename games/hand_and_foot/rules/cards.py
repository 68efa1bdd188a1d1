"""What each card is, and what it is worth."""

from collections.abc import Iterable

from games.hand_and_foot.rules.options import Options
from games.rules.cards import JOKER, SUITS, Card, plural

NATURAL_RANKS = "456789TJQKA"
WILD_RANK = "W"
WILDS = frozenset({JOKER, *(f"2{suit}" for suit in SUITS)})
RED_THREES = frozenset({"3H", "3D"})

_POINTS = dict.fromkeys("4567", 5) | dict.fromkeys("TJQK", 10) | {"A": 20, "2": 20, "X": 50}


def is_wild(card: Card) -> bool:
    return card in WILDS


def is_three(card: Card) -> bool:
    return card[0] == "3"


def book_rank(card: Card) -> str:
    """The rank of a book made of cards like this one."""
    return WILD_RANK if card in WILDS else card[0]


def rank_name(rank: str) -> str:
    """`kings`, or `wilds`."""
    return "wilds" if rank == WILD_RANK else plural(rank)


def points(options: Options, card: Card) -> int:
    match card[0]:
        case "3":
            return options.red_three if card in RED_THREES else options.black_three
        case "8":
            return options.eight_points
        case "9":
            return options.nine_points
        case rank:
            return _POINTS[rank]


def total(options: Options, cards: Iterable[Card]) -> int:
    return sum([points(options, card) for card in cards])


def by_rank(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """Group cards by rank, with threes under `3` and all the wilds under `W`."""
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(book_rank(card), []).append(card)
    return groups
