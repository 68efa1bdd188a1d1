"""Matchpoints: one for each person beaten on a deal, and a half for each tie."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping


def on_a_deal(leads: Mapping[int, int]) -> dict[int, float]:
    """Both mappings are by a user's id."""
    ordered = sorted(leads.values())
    return {
        user_id: (bisect_left(ordered, lead) + bisect_right(ordered, lead) - 1) / 2
        for user_id, lead in leads.items()
    }


def written(points: float) -> str:
    whole, half = divmod(round(points * 2), 2)
    return f"{whole or ''}½" if half else str(whole)
