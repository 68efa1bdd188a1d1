"""A knockout's bracket. Plain Python: a team is a tuple of entries' ids, empty for nobody."""

from collections.abc import Sequence

from clubs.pairing import Team


def first_round(ranked: Sequence[int], size: int, per_side: int = 1) -> list[Team]:
    """The `size` teams in bracket order, where neighbours meet. The top two meet only in the final.

    With two entries on a side, the best partners the last to go through, and so on inwards.
    """
    count = min(size, len(ranked) // per_side)
    through = ranked[: count * per_side]
    teams = [(through[it], through[-1 - it])[:per_side] for it in range(count)]
    return [teams[seed] if seed < count else () for seed in _seeds(size)]


def _seeds(size: int) -> list[int]:
    if size <= 1:
        return [0]
    return [it for seed in _seeds(size // 2) for it in (seed, size - 1 - seed)]
