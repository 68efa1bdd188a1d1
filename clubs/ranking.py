"""Ranking a night's entries, and breaking ties. Plain Python: an entry is a person's or pair's id.

A game sat out counts as the entry's own average, in wins and in points, so it harms nobody.
A championship's bye counts as a win, with the entry's average points.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, permutations, product
from math import inf

WINS, POINTS, AVERAGE, MET = "wins", "points", "average", "met"
GAMES = "games"  # Where low scores win, totals compare only over equally many games.
TIE_BREAKS = (POINTS, MET)

Figure = Fraction | float
# A name, and what gives each of some tied entries a figure. The highest figure comes first.
Step = tuple[str, Callable[[Sequence[int]], Mapping[int, Figure]]]


@dataclass(frozen=True, slots=True)
class Game:
    """A finished game. A side of bots has no entries."""

    sides: Sequence[Sequence[int]]
    totals: Sequence[int]


@dataclass(frozen=True, slots=True)
class Record:
    """One entry's night. `wins` and `points` include what it is credited for games not played."""

    entry: int
    scores: tuple[int, ...] = ()
    won: int = 0
    sat_out: int = 0
    byes: int = 0

    @property
    def games(self) -> int:
        return len(self.scores) + self.sat_out + self.byes

    @property
    def average(self) -> Fraction | None:
        return Fraction(sum(self.scores), len(self.scores)) if self.scores else None

    @property
    def wins(self) -> Fraction:
        share = Fraction(self.won, len(self.scores) or 1)
        return self.won + self.byes + share * self.sat_out

    @property
    def points(self) -> Fraction:
        return (self.average or Fraction()) * self.games


@dataclass(frozen=True, slots=True)
class Place:
    entry: int
    number: int  # From 1.
    is_shared: bool
    decided_by: str  # The last tie-break that parted it from another. Empty if none did.


def rank(
    entries: Iterable[int],
    games: Sequence[Game],
    *,
    sat_out: Mapping[int, int] | None = None,
    byes: Mapping[int, int] | None = None,
    measure: str = WINS,
    tie_breaks: Sequence[str] = TIE_BREAKS,
    lowest_wins: bool = False,
) -> list[tuple[Place, Record]]:
    """Best first. Those still level share a place, in the order in which they were given."""
    scores: dict[int, list[int]] = {it: [] for it in entries}
    won = Counter[int]()
    for game in games:
        best = (min if lowest_wins else max)(game.totals)
        for side, total in zip(game.sides, game.totals, strict=True):
            for entry in filter(scores.__contains__, side):
                scores[entry].append(total)
                won[entry] += total == best
    sat_out, byes = sat_out or {}, byes or {}
    records = {
        it: Record(it, tuple(sorted(own)), won[it], sat_out.get(it, 0), byes.get(it, 0))
        for it, own in scores.items()
    }
    sign = -1 if lowest_wins else 1

    def by(name: str, figure: Callable[[Record], Figure]) -> Step:
        return name, lambda tied: {it: figure(records[it]) for it in tied}

    points = by(POINTS, lambda it: sign * it.points if it.scores else -inf)
    played = by(GAMES, lambda it: it.games if it.scores else 0)
    steps: dict[str, list[Step]] = {
        WINS: [by(WINS, lambda it: it.wins)],
        POINTS: [played, points] if lowest_wins else [points],
        AVERAGE: [by(AVERAGE, lambda it: -inf if it.average is None else sign * it.average)],
        MET: [(MET, lambda tied: between(tied, games, lowest_wins=lowest_wins))],
    }
    breaks = [step for name in tie_breaks if name != measure for step in steps[name]]
    return [(it, records[it.entry]) for it in places(list(records), steps[measure], breaks)]


def places(entries: Sequence[int], measure: Sequence[Step], breaks: Sequence[Step]) -> list[Place]:
    """Order by the measure, then part each group that is level by each tie-break in turn."""
    groups = [(list(entries), "")]
    for at, (name, figures) in enumerate([*measure, *breaks]):
        before, groups = groups, []
        for tied, decided_by in before:
            parts = _parted(tied, figures(tied)) if len(tied) > 1 else [tied]
            decides = len(parts) > 1 and at >= len(measure)
            groups += [(part, name if decides else decided_by) for part in parts]
    found: list[Place] = []
    for tied, decided_by in groups:
        found += [Place(it, len(found) + 1, len(tied) > 1, decided_by) for it in tied]
    return found


def between(tied: Sequence[int], games: Iterable[Game], *, lowest_wins: bool) -> dict[int, int]:
    """For each of those tied: how often it finished ahead of another of them, less behind."""
    net = dict.fromkeys(tied, 0)
    for game in games:
        sides = [[it for it in side if it in net] for side in game.sides]
        for (one, own), (other, theirs) in permutations(zip(sides, game.totals, strict=True), 2):
            if own < theirs if lowest_wins else own > theirs:
                for ahead, behind in product(one, other):
                    net[ahead] += 1
                    net[behind] -= 1
    return net


def _parted(tied: list[int], figures: Mapping[int, Figure]) -> list[list[int]]:
    best_first = sorted(tied, key=figures.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(best_first, figures.__getitem__)]
