"""Ranking a season's players. Plain Python."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from clubs import ranking

BY_SCORE = ("average", "best")

# Given some tied members, how each did in the games between them. See `ranking.between`.
Meetings = Callable[[Sequence[int]], Mapping[int, int]]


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
    decided_by: str = ""  # See `ranking.Place`.


def rank(
    tallies: Iterable[Totals],
    *,
    measure: str,
    least_games: int,
    lowest_wins: bool,
    tie_breaks: Sequence[str] = (),
    meetings: Meetings = lambda tied: dict.fromkeys(tied, 0),
) -> list[Standing]:
    """Rank best first, then those with too few games.

    Those whom no tie-break parts share a place, and keep their order.
    """
    by_id = {it.member_id: it for it in tallies}

    def by(name: str, field: str) -> ranking.Step:
        sign = -1 if lowest_wins and field in (*BY_SCORE, "total") else 1

        def merit(pk: int) -> ranking.Figure:
            figure: Fraction | int | None = getattr(by_id[pk], field)
            return -inf if figure is None else sign * figure

        return name, lambda tied: {it: merit(it) for it in tied}

    def has_enough(tally: Totals) -> bool:
        return (tally.full_games if measure in BY_SCORE else tally.games) >= least_games

    points, played = by(ranking.POINTS, "total"), by(ranking.GAMES, "full_games")
    steps: dict[str, list[ranking.Step]] = {
        ranking.POINTS: [played, points] if lowest_wins else [points],
        ranking.AVERAGE: [by(ranking.AVERAGE, "average")],
        ranking.MET: [(ranking.MET, meetings)],
    }
    first, breaks = [by(measure, measure)], [step for it in tie_breaks for step in steps[it]]
    placed = ranking.places([pk for pk, it in by_id.items() if has_enough(it)], first, breaks)
    rest = ranking.places([pk for pk, it in by_id.items() if not has_enough(it)], first, [])
    return [
        *(Standing(by_id[it.entry], it.number, it.is_shared, it.decided_by) for it in placed),
        *(Standing(by_id[it.entry], None) for it in rest),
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
