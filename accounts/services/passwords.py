"""Changing a password."""

from django.db import transaction

from accounts import signals
from accounts.models import User
from accounts.services import codes, seat_recovery, security_mail


def change(*, user: User, password: str) -> None:
    """Set a new password, and end all the person's sessions and unused codes."""
    user.set_password(password)
    with transaction.atomic():  # Opened after the slow hashing: on SQLite it blocks every move.
        user.save(update_fields=["password"])
        after_change(user=user)


def after_change(*, user: User) -> None:
    codes.revoke(user=user)
    seat_recovery.withdraw(user=user)
    security_mail.send(user=user, template="new_password")
    signals.send_on_commit(signals.access_changed, user=user)
