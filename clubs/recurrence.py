"""The dates on which a night repeats, and the words for its pattern."""

from dataclasses import dataclass
from datetime import date, datetime, time

from dateutil import rrule
from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.text import capfirst, get_text_list

LAST = -1
WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}


class Repeat(models.TextChoices):
    WEEKLY = "weekly", "Every week"
    FORTNIGHTLY = "fortnightly", "Every other week"
    MONTHLY = "monthly", "In certain weeks of the month"


@dataclass(frozen=True)
class Pattern:
    starts: date  # It gives the day of the week too.
    repeat: str
    weeks: tuple[int, ...] = ()  # Keys of `WEEKS`, for a monthly pattern.

    def dates(self, until: date) -> list[date]:
        first, last = datetime.combine(self.starts, time()), datetime.combine(until, time())
        if self.repeat == Repeat.MONTHLY:
            days = [rrule.weekday(self.starts.weekday(), week) for week in self.weeks]
            rule = rrule.rrule(rrule.MONTHLY, first, byweekday=days, until=last)
        else:
            interval = 2 if self.repeat == Repeat.FORTNIGHTLY else 1
            rule = rrule.rrule(rrule.WEEKLY, first, interval=interval, until=last)
        return [it.date() for it in rule]

    def __str__(self) -> str:
        day = WEEKDAYS[self.starts.weekday()]
        if self.repeat == Repeat.MONTHLY:
            weeks = get_text_list([word for n, word in WEEKS.items() if n in self.weeks], "and")
            return str(capfirst(f"{weeks} {day} of the month"))
        return f"Every other {day}" if self.repeat == Repeat.FORTNIGHTLY else f"Every {day}"


def week_of(day: date) -> int:
    """Which of `WEEKS` a day is in. A fifth Tuesday is the last."""
    week = (day.day + 6) // 7
    return week if week in WEEKS else LAST
