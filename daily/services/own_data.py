"""This app's part of a person's download. All of it cascades when they are deleted."""

from typing import Any

from django.db.models import F

from accounts.models import User
from daily.models import Attempt, Profile
from daily.selectors import people


def export(*, user: User) -> dict[str, Any]:
    attempts = Attempt.objects.filter(user=user).order_by("pk")
    columns = ("table", "started_at", "time_zone", "late", "finished_at", "lead", "run")
    choices = Profile.objects.filter(user=user).values("private", "reminder_hour", "reminded_on")
    return {
        "daily_deal": {
            "attempts": list(attempts.values(*columns, game=F("deal__game"), day=F("deal__day"))),
            "choices": choices.first(),
            "joined_by_link": list(people.companions(user).values_list("username", flat=True)),
        }
    }
