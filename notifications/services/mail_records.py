"""Which calls have gone by mail, and whether mail is failing."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from notifications.models import Call, Mailed, MailFailure

KEY_KEPT = timedelta(days=90)
FAILURE_SHOWN = timedelta(days=7)


def has_gone(user_id: int, topic: str, once: str) -> bool:
    return bool(once) and Mailed.objects.filter(user=user_id, topic=topic, once=once).exists()


def remember(calls: Iterable[Call]) -> None:
    Mailed.objects.bulk_create(
        [Mailed(user_id=it.user_id, topic=it.topic, once=it.once) for it in calls if it.once],
        ignore_conflicts=True,
    )
    Mailed.objects.filter(sent_at__lt=timezone.now() - KEY_KEPT).delete()


def note_failure(reason: str, *, stops_all: bool) -> None:
    facts = {"reason": reason, "stops_all": stops_all, "failed_at": timezone.now()}
    MailFailure.objects.update_or_create(id=1, defaults=facts)


def note_success() -> None:
    MailFailure.objects.all().delete()


def failure() -> MailFailure | None:
    """The latest mail's failure, if it failed recently."""
    if not settings.EMAIL_URL:
        return None
    return MailFailure.objects.filter(failed_at__gt=timezone.now() - FAILURE_SHOWN).first()


def is_stopped() -> bool:
    latest = failure()
    return latest is not None and latest.stops_all
