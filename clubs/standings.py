"""Ranking a season's players. Plain Python."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

BY_SCORE = ("average", "best")


@dataclass(frozen=True, slots=True)
class Totals:
    """One member's games of one kind. Sharing first place is a win."""

    member_id: int
    games: int
    wins: int
    total: int  # `total` and `best` cover full games only.
    best: int | None
    shortened: int = 0  # How many of `games` were shortened.

    @property
    def full_games(self) -> int:
        return self.games - self.shortened

    @property
    def average(self) -> Fraction | None:
        return Fraction(self.total, self.full_games) if self.full_games else None

    @property
    def share(self) -> Fraction:
        return Fraction(self.wins, self.games)


@dataclass(frozen=True, slots=True)
class Standing:
    tally: Totals
    place: int | None  # None with too few games.
    is_shared: bool = False


def rank(
    tallies: Iterable[Totals], *, measure: str, least_games: int, lowest_wins: bool
) -> list[Standing]:
    """Rank best first, then those with too few games. Ties share a place, and keep their order."""
    sign = 1 if lowest_wins and measure in BY_SCORE else -1

    def demerit(tally: Totals) -> Fraction | float:
        figure: Fraction | int | None = getattr(tally, measure)
        return inf if figure is None else sign * figure

    def has_enough(tally: Totals) -> bool:
        return (tally.full_games if measure in BY_SCORE else tally.games) >= least_games

    ordered = sorted(tallies, key=demerit)
    placed = [tally for tally in ordered if has_enough(tally)]
    places: dict[Fraction | float, list[int]] = {}
    for place, tally in enumerate(placed, 1):
        places.setdefault(demerit(tally), []).append(place)
    return [
        *(Standing(it, places[demerit(it)][0], len(places[demerit(it)]) > 1) for it in placed),
        *(Standing(it, None) for it in ordered if not has_enough(it)),
    ]


def combined(tallies: Sequence[Totals], *, member_id: int, lowest_wins: bool) -> Totals:
    bests = [it.best for it in tallies if it.best is not None]
    return Totals(
        member_id,
        games=sum(it.games for it in tallies),
        wins=sum(it.wins for it in tallies),
        total=sum(it.total for it in tallies),
        best=(min if lowest_wins else max)(bests, default=None),
        shortened=sum(it.shortened for it in tallies),
    )


def leaders(standings: Iterable[Standing]) -> list[int]:
    return [it.tally.member_id for it in standings if it.place == 1]
