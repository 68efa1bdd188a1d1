"""Which dates a person may play, and how they have kept it up. "Today" is the active zone's."""

from datetime import date

from django.utils import timezone

from accounts.models import User
from daily import streaks
from daily.models import Attempt, Deal


def open_days(user: User, game: str, days: list[date]) -> set[date]:
    """Those that have come: any since the person joined, and any that someone else has begun."""
    joined, today = timezone.localdate(user.date_joined), timezone.localdate()
    dealt = set(Deal.objects.filter(game=game, day__in=days).values_list("day", flat=True))
    return {
        day for day in days if day == today or (day < today and (day >= joined or day in dealt))
    }


def streak_of(user: User, game: str) -> streaks.Streak:
    on_time = Attempt.objects.finished().filter(user=user, deal__game=game, late=False)
    rows = on_time.order_by("deal__day").values_list("deal__day", "started_at", "time_zone")
    return streaks.count([streaks.Visit(*row) for row in rows], this_moment())


def this_moment() -> streaks.Visit:
    return streaks.Visit(timezone.localdate(), timezone.now(), timezone.get_current_timezone_name())
