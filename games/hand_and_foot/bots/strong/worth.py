"""What cards are worth to whoever gets them, in rough points."""

from collections import Counter
from collections.abc import Sequence

from games.hand_and_foot.bots.plan import is_dead
from games.hand_and_foot.rules.books import SMALLEST_BOOK, Books, find
from games.hand_and_foot.rules.cards import RED_THREES, is_three, is_wild, points
from games.hand_and_foot.rules.options import Options
from games.rules.cards import Card, Cards

A_DRAW = 100
A_WILD = 130
ON_A_BOOK = 70
NEARER_CLOSING = 15  # For each card that the book has beyond three.
IN_A_PAIR = 45
A_SINGLE = 15
A_SINGLE_LATE = -10
DEAD = -60  # The value of a natural that can never be laid.

# The chance of still holding a three when the round ends.
STUCK_WITH_A_THREE = 0.15
STUCK_WITH_A_THREE_LATE = 0.6


def gain(
    options: Options, books: Books, hand: Cards, cards: Sequence[Card], *, late: bool
) -> float:
    """The gain from adding `cards` to a hand. `late`: the round may end before they are shed."""
    held = Counter(card[0] for card in (*hand, *cards))
    return sum(_worth(options, books, card, held[card[0]], late) for card in cards)


def _worth(options: Options, books: Books, card: Card, alike: int, late: bool) -> float:
    if card in RED_THREES and options.red_three_bonus:
        return options.red_three_bonus + A_DRAW / 2
    if is_three(card):
        return -points(options, card) * (STUCK_WITH_A_THREE_LATE if late else STUCK_WITH_A_THREE)
    if is_wild(card):
        return A_WILD
    if (place := find(books, card[0], closed=False)) is not None:
        return ON_A_BOOK + NEARER_CLOSING * (len(books[place].cards) - SMALLEST_BOOK)
    if is_dead(options, books, card):
        return DEAD
    if alike >= 2:
        return IN_A_PAIR
    return A_SINGLE_LATE if late else A_SINGLE
