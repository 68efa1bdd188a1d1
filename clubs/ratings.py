"""A rating from finishing order alone, by openskill's full Bradley-Terry model. Plain Python.

Its Plackett-Luce model mishandles ties: two who share first place gain less than the third.
"""

from collections.abc import Iterable, Mapping, MutableMapping
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# A newcomer's rating, and how many points stand for one of openskill's.
START, SCALE = 1000, 20

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        """A conservative estimate of the member's skill, as shown in the standings."""
        return round(START + SCALE * _MODEL.rating(*self).ordinal())


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


class Finish(NamedTuple):
    member_id: int | None  # None for a bot or a guest.
    side: int
    place: int


def rate(skills: MutableMapping[int, Skill], finishes: Iterable[Finish]) -> None:
    """Add one game to `skills`. With members on only one side, nothing is learnt.

    A side with no member is left out. A bot or a guest who partners members is taken to be as
    strong as they are: the model adds up a side's players, so none may be missing.
    """
    sides: dict[int, list[Finish]] = {}
    for finish in finishes:
        sides.setdefault(finish.side, []).append(finish)
    rated = [side for side in sides.values() if any(it.member_id is not None for it in side)]
    if len(rated) < 2:
        return
    teams = [[_MODEL.rating(*it) for it in _skills_of(side, skills)] for side in rated]
    after = _MODEL.rate(teams, ranks=[side[0].place for side in rated])
    for side, team in zip(rated, after, strict=True):
        for finish, rating in zip(side, team, strict=True):
            if finish.member_id is not None:
                skills[finish.member_id] = Skill(rating.mu, rating.sigma)


def _skills_of(side: list[Finish], skills: Mapping[int, Skill]) -> list[Skill]:
    own = [None if it.member_id is None else skills.get(it.member_id, NEWCOMER) for it in side]
    mean = Skill(fmean(it.mu for it in own if it), fmean(it.sigma for it in own if it))
    return [it or mean for it in own]
