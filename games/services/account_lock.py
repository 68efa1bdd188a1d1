"""Locking the account that a command is for."""

from accounts.models import User
from accounts.services import user_lock
from core.errors import Refused


def lock_account(user: User, *others: int) -> None:
    """Lock the account, after any club and before any table or pad. A second tap waits here."""
    if user.pk not in user_lock.lock([user.pk, *others]):
        raise Refused("That account has just been deleted.")
