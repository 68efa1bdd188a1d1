"""The nights of a series: making them ahead of time, and changing or stopping the later ones.

Every caller has locked the club.
"""

from datetime import date, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from clubs.models import Night, Series
from clubs.models.night import SEATING_TERMS
from clubs.selectors import nights
from clubs.services import announcements
from clubs.services.nights import reminders

AHEAD = timedelta(weeks=26)
DETAILS = ("time", "game", "real_cards", "note")  # What a series gives each of its nights.


def extend(series: Series) -> None:
    """Make the nights that are missing, leaving out any that have gone by. Idempotent."""
    series.planned_until = max(timezone.now().date(), series.starts) + AHEAD
    series.save()
    made = set(series.nights.values_list("planned_for", flat=True))
    terms = series.nights.order_by("planned_for").values(*SEATING_TERMS).last() or {}
    alike = {name: getattr(series, name) for name in DETAILS} | terms
    missing = [
        Night(club=series.club, series=series, date=day, planned_for=day, **alike)
        for day in series.pattern.dates(series.planned_until)
        if day not in made and day < (series.stopped_from or date.max)
    ]
    Night.objects.bulk_create(it for it in missing if not it.is_past)


def follow(night: Night, others: list[Night], repeat: str, weeks: tuple[int, ...]) -> None:
    """Make a saved night the model for those after it, in its series or in a new one.

    A later night whose date is still in the pattern keeps its replies, and any change of its own.
    """
    series = night.series or Series(club=night.club, planned_until=night.date)
    series.starts, series.repeat, series.weeks = night.date, repeat, list(weeks)
    for name in DETAILS:
        setattr(series, name, getattr(night, name))
    furthest = max((it.planned_for or it.date for it in others), default=night.date)
    dates = series.pattern.dates(furthest)[1:] if repeat else []
    for other in others:
        if other.planned_for not in dates:
            announcements.withdraw(other)
            reminders.withdraw(other)
            other.delete()
        elif not other.changed_alone:
            apply(other, {name: getattr(night, name) for name in DETAILS})
            other.revision += 1
            other.save()
    if repeat:
        series.save()
        night.series, night.planned_for, night.changed_alone = series, night.date, False
        night.save()
        extend(series)
    else:
        Series.objects.filter(pk=series.pk).update(stopped_from=night.planned_for)
        night.series = night.planned_for = None


def apply(night: Night, details: dict[str, object]) -> None:
    """Change a night's details, and undo whatever depended on the old ones. Replies stay."""
    starts_at, played = night.starts_at, (night.game, night.real_cards)
    for name, value in details.items():
        setattr(night, name, value)
    if (night.game, night.real_cards) != played:
        night.sittings.filter(dealt_at=None).delete()
    if night.starts_at != starts_at:
        reminders.restart(night)
        shut_lobby(night)


def shut_lobby(night: Night) -> None:
    night.opened_at = None
    night.attendance.update(playing=None)
    night.sittings.filter(dealt_at=None).delete()


def after(night: Night) -> list[Night]:
    """The later nights of its series that can still change."""
    return [it for it in later(night) if not it.is_past and not nights.latest(it)]


def stop(night: Night) -> None:
    """Call off the later nights. Their rows stay, so that `resume` loses nothing."""
    assert night.series
    night.series.stopped_from = night.planned_for
    night.series.save()
    for other in after(night):
        if not other.called_off:
            announcements.withdraw(other)
            reminders.withdraw(other)
            other.called_off = other.dropped = True
            other.revision += 1
            other.save()


def resume(night: Night) -> None:
    assert night.series
    night.series.stopped_from = None
    dropped = later(night).filter(dropped=True)
    dropped.update(called_off=False, dropped=False, revision=F("revision") + 1)
    extend(night.series)


def earlier(night: Night) -> QuerySet[Night]:
    return night.club.nights.filter(series=night.series, planned_for__lt=night.planned_for)


def later(night: Night) -> QuerySet[Night]:
    if night.series is None:
        return Night.objects.none()
    return night.club.nights.filter(series=night.series, planned_for__gt=night.planned_for)
