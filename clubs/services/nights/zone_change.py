"""What a new time zone means for a club's nights."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from clubs.models import Announcement, Club, News
from clubs.selectors import nights
from clubs.services import announcements
from clubs.services.nights import reminders, series


def move_to(club: Club, time_zone: str, *, by: User) -> Announcement | None:
    """Set the locked club's zone. Coming nights keep their hour on the clock, and all are told.

    A night that has begun keeps its moment instead, as does one that would be moved into the past.
    """
    if time_zone == club.time_zone:
        return None
    now = timezone.now()
    recent = club.nights.filter(date__gte=now.date() - timedelta(days=3)).order_by("date", "time")
    before = [(night, night.starts_at) for night in recent]
    club.time_zone = time_zone
    moved = []
    for night, was in before:
        if night.starts_at == was:
            continue
        if min(was, night.starts_at) <= now or nights.latest(night):
            local = was.astimezone(club.zone)
            night.date, night.time = local.date(), local.time()
        else:
            reminders.restart(night)
            series.shut_lobby(night)
            moved += [] if night.is_over else [night]
        night.revision += 1
        night.save()
    if not moved:
        return None
    return announcements.of_night(nights.coming(club)[0], News.NEW_ZONE, by=by)
