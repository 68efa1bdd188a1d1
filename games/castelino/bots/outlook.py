"""How promising a hand is, by looking a few turns ahead through every card that could come.

Suits never matter, so a hand here is a sorted tuple of kinds: the numbers that pair when equal.
A cost is the points held on each turn to come, less a reward for getting low enough to declare.
"""

from functools import lru_cache
from typing import NamedTuple

from games.castelino.rules.options import Options
from games.rules.cards import RANKS, Card

Kinds = tuple[int, ...]

CARRIES_ON = 0.9  # The weight of the next turn against this one.
DECLARING_REWARD = 90
DECLARING_RISK = 12  # Taken off the reward for each point in the hand.

_remembered = lru_cache(maxsize=2**15)


class Pairing(NamedTuple):
    """The house rules that decide how a hand can shrink."""

    highest_kind: int
    max_throw: int

    @classmethod
    def of(cls, options: Options) -> "Pairing":
        return cls(10 if options.pair_by_value else len(RANKS), options.max_throw)

    @property
    def kinds(self) -> range:
        return range(1, self.highest_kind + 1)

    @property
    def turns_ahead(self) -> int:
        """How many turns to look ahead. Thirteen kinds make three times as many hands as ten."""
        return 3 if self.highest_kind == 10 else 2

    def kind(self, card: Card) -> int:
        return min(RANKS.index(card[0]) + 1, self.highest_kind)

    def chance(self, kind: int) -> float:
        """The chance of drawing a card of this kind from a full deck."""
        ranks = len(RANKS) - kind + 1 if kind == self.highest_kind else 1
        return ranks / len(RANKS)


def worth(kind: int) -> int:
    return min(kind, 10)


def with_kind(hand: Kinds, kind: int) -> Kinds:
    return tuple(sorted((*hand, kind)))


@_remembered
def cost(pairing: Pairing, hand: Kinds, turns: int) -> float:
    """The cost of holding this hand at the start of a turn, before the open card is known."""
    points = sum(map(worth, hand))
    if not turns:
        # Cards that pair leave together, so they weigh little more than one of them does.
        return points + 3 * sum(worth(kind) + 4 for kind in set(hand))
    playing_on = points + CARRIES_ON * _after_best_turn(pairing, hand, turns - 1)
    return min(playing_on, DECLARING_RISK * points - DECLARING_REWARD)


@_remembered
def cost_of_taking(pairing: Pairing, kept: Kinds, taken: int, turns: int) -> float:
    """The cost of taking the open card, which spends the next turn on the owed pair."""
    if not turns:
        return cost(pairing, with_kind(kept, taken), 0)
    rest = _without(kept, taken, pairing.max_throw - 1)
    points = sum(map(worth, kept)) + worth(taken)
    return points + CARRIES_ON * _cost_of_drawing(pairing, rest, turns - 1)


@_remembered
def _cost_of_drawing(pairing: Pairing, kept: Kinds, turns: int) -> float:
    return sum(
        pairing.chance(kind) * cost(pairing, with_kind(kept, kind), turns) for kind in pairing.kinds
    )


def _after_best_turn(pairing: Pairing, hand: Kinds, turns: int) -> float:
    kinds = sorted(set(hand))
    keeps = {_without(hand, kind, most) for kind in kinds for most in (1, pairing.max_throw)}
    expected = drawing = min(_cost_of_drawing(pairing, kept, turns) for kept in keeps)
    for kind in kinds:
        takings = [cost_of_taking(pairing, kept, kind, turns) for kept in keeps if kind in kept]
        expected -= pairing.chance(kind) * (drawing - min([drawing, *takings]))
    return expected


def _without(hand: Kinds, kind: int, most: int) -> Kinds:
    at = hand.index(kind)
    return hand[:at] + hand[at + min(most, hand.count(kind)) :]
