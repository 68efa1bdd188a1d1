"""How a game goes on: from turn to turn, from round to round, and to its end.

Ask here for the members of `Game` that have defaults, since a game need not subclass it.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from games.rules.game import AnyGame, Game, Json, Result


def target(game: AnyGame, options: object) -> int | None:
    found: int | None = getattr(type(game), "target", Game.target)(game, options)
    return found


def whose_turn(game: AnyGame, state: object) -> int | None:
    found: int | None = getattr(type(game), "whose_turn", Game.whose_turn)(game, state)
    return found


def redeal(game: AnyGame, view: object, events: Sequence[Json], seed: str) -> Any:
    return getattr(game, "redeal", partial(Game.redeal, game))(view, events, seed)


def round_winners(game: AnyGame, result: Result) -> Sequence[int]:
    found: Sequence[int] = getattr(game, "round_winners", partial(Game.round_winners, game))(result)
    return found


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
    score = {"totals": totals} if target(game, options) else {}
    begins = starter(seats=seats, number=number, first=first)
    return game.deal(options, seats=seats, number=number, starter=begins, seed=seed, **score)


def starter(*, seats: int, number: int, first: int) -> int:
    return (first + number) % seats


def target_reached(game: AnyGame, options: object, totals: Sequence[int]) -> bool:
    """Then the game is over, however many of its rounds are left."""
    goal = target(game, options)
    return goal is not None and any(total >= goal for total in totals)
