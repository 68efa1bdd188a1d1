"""How a game goes on from round to round, and when it ends."""

from collections.abc import Sequence
from typing import Any

from games.rules.game import AnyGame


def deal(
    game: AnyGame,
    options: object,
    *,
    seats: int,
    number: int,
    first: int,
    seed: str,
    totals: Sequence[int],
) -> Any:
    """`first` started round 0, and `totals` is the score before this round, by side."""
    score = {"totals": totals} if game.target(options) else {}
    begins = starter(seats=seats, number=number, first=first)
    return game.deal(options, seats=seats, number=number, starter=begins, seed=seed, **score)


def starter(*, seats: int, number: int, first: int) -> int:
    return (first + number) % seats


def target_reached(game: AnyGame, options: object, totals: Sequence[int]) -> bool:
    """Whether a side has reached the target, which ends the game whatever rounds are left."""
    goal = game.target(options)
    return goal is not None and any(total >= goal for total in totals)
