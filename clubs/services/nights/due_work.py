"""The chore that sends reminders, and keeps each series planned ahead."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from clubs.models import Night, Series
from clubs.models.night import OPENS_BEFORE
from clubs.services import locks
from clubs.services.nights import night_lock, reminders, series
from core.errors import Refused

REMINDERS = (timedelta(days=1), OPENS_BEFORE)  # Before the start.


def run_due() -> bool:
    """Do the due work. Each night is rechecked under its lock, so many workers may run this."""
    today, leeway = timezone.now().date(), timedelta(days=2)  # No zone is further from UTC.
    running = Series.objects.filter(stopped_from=None, club__closed_at=None)
    short = running.filter(planned_until__lt=today + series.AHEAD)
    for pk, club_id in short.values_list("pk", "club"):
        with suppress(Refused), locks.changing(club_id) as club:
            series.extend(club.series.get(pk=pk))
    near = Night.objects.filter(date__range=(today - leeway, today + leeway), club__closed_at=None)
    for found in near.filter(reminders__lt=len(REMINDERS)).select_related("club"):
        if _reminders_due(found) > found.reminders:
            with suppress(Refused), night_lock.changing(found.pk) as night:  # Its club has closed.
                _tend(night)
    return False


def _tend(night: Night) -> None:
    if (due := _reminders_due(night)) > night.reminders:
        if not night.is_over and timezone.now() < night.starts_at:
            # One that was planned at short notice has had no first reminder to answer.
            reminders.remind(night, is_soon=night.reminders > 0)
        night.reminders = due


def _reminders_due(night: Night) -> int:
    return sum(timezone.now() >= night.starts_at - before for before in REMINDERS)
