"""Cards in words and in HTML. There are 53 faces, so each is made once."""

from collections.abc import Iterable
from functools import cache

JOKER = "XX"
RANK_NAMES = {
    "A": "ace",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "T": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "X": "joker",
    "W": "wild",
}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
INDICES = {"T": "10", "X": "Jk"}

BACK = "<b class='card back'></b>"
GAP = "<b class='card gap'></b>"


def name(card: str) -> str:
    """'king of hearts'."""
    return "joker" if card == JOKER else f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def rank_plural(rank: str) -> str:
    return "sixes" if rank == "6" else f"{RANK_NAMES[rank]}s"


def index(rank: str) -> str:
    """What is printed in a card's corner."""
    return INDICES.get(rank, rank)


@cache
def face(card: str) -> str:
    label = name(card)
    return f"<b class=card data-card={card} role=img aria-label='{label}'>{index(card[0])}</b>"


@cache
def button(card: str) -> str:
    """A card in the player's own hand."""
    return (
        f"<button class=card data-card={card} aria-label='{name(card)}'>{index(card[0])}</button>"
    )


def faces(cards: Iterable[str]) -> str:
    return "".join(map(face, cards))
