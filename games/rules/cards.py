"""Cards, as the two-letter codes of a record: `TH` is the ten of hearts."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKER = "XX"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_NAMES = dict(
    zip(
        RANKS,
        (
            *("ace", "two", "three", "four", "five", "six", "seven"),
            *("eight", "nine", "ten", "jack", "queen", "king"),
        ),
        strict=True,
    )
)
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

_PLACES = {
    card: place
    for place, card in enumerate([*(rank + suit for rank in RANKS for suit in SUITS), JOKER])
}


def is_card(value: object) -> bool:
    return isinstance(value, str) and value in _PLACES


def name(card: Card) -> str:
    """`king of hearts`, or `joker`."""
    return "joker" if card == JOKER else f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def plural(rank: str) -> str:
    """`kings`, `sixes`."""
    return "sixes" if rank == "6" else f"{RANK_NAMES[rank]}s"


def in_order(cards: Iterable[Card]) -> Cards:
    """By rank from the ace up, then by suit; jokers last."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """The cards minus one copy of each card in `gone`, all of which must be there."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def pack(cards: Iterable[Card]) -> str:
    return "".join(cards)


def unpack(text: str) -> Cards:
    return tuple([text[at : at + 2] for at in range(0, len(text), 2)])
