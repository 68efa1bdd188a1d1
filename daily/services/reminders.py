"""The chore that sends one reminder a day to those who asked for it."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.time_zones import zone_of
from daily.models import Attempt, Profile
from notifications.models import Call, Kind
from notifications.services import notify

BATCH = 50
_TOPIC = "daily"


def run_due() -> bool:
    due = Profile.objects.filter(reminder_due_at__lte=timezone.now())
    user_ids = list(due.values_list("pk", flat=True)[:BATCH])
    for user_id in user_ids:
        with transaction.atomic():
            # The row's lock stops two workers from both sending it.
            if profile := due.select_for_update().filter(pk=user_id).first():
                _remind(profile)
    return len(user_ids) == BATCH


def next_time(user: User, hour: int) -> datetime:
    """When that hour next strikes where the person was last seen."""
    now = timezone.localtime(timezone=zone_of(user))
    at = datetime.combine(now.date(), time(hour), now.tzinfo)
    return at if at.timestamp() > now.timestamp() else at + timedelta(days=1)


def still_wanted(call: Call) -> bool:
    """Whether a queued message should still go. It is asked just before sending."""
    if call.topic != _TOPIC:
        return True
    asked = Profile.objects.filter(user=call.user_id, reminder_hour__isnull=False).exists()
    return asked and not _has_played(call.user, date.fromisoformat(call.once))


def _remind(profile: Profile) -> None:
    assert profile.reminder_hour is not None
    user = profile.user
    now = timezone.localtime(timezone=zone_of(user))
    # It may be too early: the person may have changed time zone since this was scheduled.
    is_time = now.hour >= profile.reminder_hour and (profile.reminded_on or date.min) < now.date()
    if is_time and not _has_played(user, now.date()):
        profile.reminded_on = now.date()
        notify(
            user_id=user.pk,
            kind=Kind.DAILY,
            topic=_TOPIC,
            title="Today’s deal is ready",
            body="Everyone gets the same cards. See what you can make of them.",
            path=reverse("daily"),
            once=now.date().isoformat(),
        )
    profile.reminder_due_at = next_time(user, profile.reminder_hour)
    profile.save(update_fields=["reminded_on", "reminder_due_at"])


def _has_played(user: User, day: date) -> bool:
    return Attempt.objects.finished().filter(user=user, deal__day=day).exists()
