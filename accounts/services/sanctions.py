"""Whether a person may play and talk."""

from datetime import datetime

from django.db import transaction

from accounts import signals
from accounts.models import User
from accounts.services import user_lock


@transaction.atomic
def suspend(*, user: User, until: datetime, reason: str) -> None:
    user_lock.lock_with_clubs(user)
    user.suspended_until, user.suspension_reason = until, reason
    user.save(update_fields=["suspended_until", "suspension_reason"])
    signals.barred.send(sender=None, user=user)
    signals.send_on_commit(signals.access_changed, user=user)


def lift_suspension(*, user: User) -> None:
    user.suspended_until, user.suspension_reason = None, ""
    user.save(update_fields=["suspended_until", "suspension_reason"])


@transaction.atomic
def deactivate(*, user: User, reason: str) -> None:
    user_lock.lock_with_clubs(user)
    user.is_active, user.deactivation_reason = False, reason
    user.save(update_fields=["is_active", "deactivation_reason"])
    signals.barred.send(sender=None, user=user)
    signals.send_on_commit(signals.access_changed, user=user)


def reactivate(*, user: User) -> None:
    user.is_active, user.deactivation_reason = True, ""
    user.save(update_fields=["is_active", "deactivation_reason"])


def mute(*, user: User, until: datetime | None) -> None:
    """Mute a person's chat. Passing None unmutes them."""
    user.muted_until = until
    user.save(update_fields=["muted_until"])
