"""The chore that sends reminders, and creates the next week's night of each series."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from clubs.models import Night
from clubs.models.night import OPENS_BEFORE
from clubs.services.nights import night_lock, reminders, schedule
from core.errors import Refused

REMINDERS = (timedelta(days=1), OPENS_BEFORE)  # Before the start.


def run_due() -> bool:
    """Do the due work. Each night is rechecked under its lock, so many workers may run this."""
    today, leeway = timezone.now().date(), timedelta(days=2)  # No zone is further from UTC.
    unreminded = Q(reminders__lt=len(REMINDERS), date__gte=today - leeway)
    near = Night.objects.filter(date__lte=today + leeway, club__closed_at=None)
    for found in near.filter(unreminded | Q(weekly=True, repeated=False)).select_related("club"):
        if _reminders_due(found) > found.reminders or _repeats_now(found):
            with suppress(Refused), night_lock.changing(found.pk) as night:  # Its club has closed.
                _tend(night)
    return False


def _tend(night: Night) -> None:
    if (due := _reminders_due(night)) > night.reminders:
        if not night.is_over and timezone.now() < night.starts_at:
            # One that was planned at short notice has had no first reminder to answer.
            reminders.remind(night, is_soon=night.reminders > 0)
        night.reminders = due
    if _repeats_now(night):
        schedule.repeat(night)


def _reminders_due(night: Night) -> int:
    return sum(timezone.now() >= night.starts_at - before for before in REMINDERS)


def _repeats_now(night: Night) -> bool:
    return night.weekly and not night.repeated and timezone.now() >= night.starts_at
