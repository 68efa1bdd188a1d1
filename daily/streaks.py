"""Days in a row, counted so that a change of time zone breaks nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


class Visit(NamedTuple):
    """A deal that was begun on its own date, or else the present moment."""

    day: date
    at: datetime
    time_zone: str


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int


def count(played: Sequence[Visit], now: Visit) -> Streak:
    """`played` is in order of date. A streak stands until a whole day has been missed."""
    length = longest = 0
    for index, visit in enumerate(played):
        length = length + 1 if index and _follows(played[index - 1], visit) else 1
        longest = max(longest, length)
    return Streak(length if played and _follows(played[-1], now) else 0, longest)


def _follows(before: Visit, after: Visit) -> bool:
    """Whether no day lies between the two, by the clock of either. A flight can skip a date."""
    if after.day - before.day <= DAY:
        return True
    zones = [ZoneInfo(before.time_zone), ZoneInfo(after.time_zone)]
    return any(
        after.at.astimezone(it).date() - before.at.astimezone(it).date() <= DAY for it in zones
    )
