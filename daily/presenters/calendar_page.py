"""A month of a person's own deals, with their streak and bests."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from daily.models import Attempt, path_of
from daily.selectors import days
from games.rules.game import AnyGame


def contents(user: User, game: AnyGame, within: date) -> dict[str, Any]:
    first, today = within.replace(day=1), timezone.localdate()
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    month = [day for week in weeks for day in week if day.month == first.month]
    mine = Attempt.objects.filter(user=user, deal__game=game.key).select_related("deal")
    attempts = {it.deal.day: it for it in mine.filter(deal__day__in=month)}
    linked = days.open_days(user, game.key, month) | set(attempts)
    over_par = mine.finished().annotate(over=F("lead") - F("deal__par")).filter(over__gt=0)
    later = month[-1] + timedelta(days=1)

    def cell(day: date) -> dict[str, Any] | None:
        path = path_of(game.key, day) if day in linked else ""
        return {"day": day, "path": path, "attempt": attempts.get(day)} if day in month else None

    return {
        "game": game,
        "today": today,
        "month": first,
        "weekdays": weeks[0],
        "weeks": [[cell(day) for day in week] for week in weeks],
        "earlier": first - timedelta(days=1),
        "later": later if later <= today else None,
        "streak": days.streak_of(user, game.key),
        "played": mine.finished().count(),
        "beat_par": over_par.count(),
        "best_lead": mine.finished().order_by("-lead", "pk").first(),
        "best_over_par": over_par.order_by("-over", "pk").first(),
    }
