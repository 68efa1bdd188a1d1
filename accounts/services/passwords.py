"""Changing a password."""

from django.db import transaction

from accounts import signals
from accounts.models import User
from accounts.services import codes


@transaction.atomic
def change(*, user: User, password: str) -> None:
    """Every session and unspent code of the person's ends with the old password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    codes.revoke(user=user)
    signals.send_on_commit(signals.access_changed, user=user)
