"""Who is ahead. Everything goes by side."""

from collections.abc import Sequence

from games.rules.game import AnyGame


def totals(scores: Sequence[Sequence[int]], sides_count: int) -> list[int]:
    """`scores` has a row for each finished round."""
    return [sum(row[side] for row in scores) for side in range(sides_count)]


def ranks(game: AnyGame, totals: Sequence[int]) -> list[int]:
    """Each side's place, from 1. Equal totals share a place."""
    merits = [-total if game.lowest_wins else total for total in totals]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def winners(game: AnyGame, totals: Sequence[int]) -> list[int]:
    return [side for side, rank in enumerate(ranks(game, totals)) if rank == 1]
