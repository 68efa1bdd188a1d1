"""Locking accounts. Clubs come first: see the order of locks in docs/developers/architecture.md."""

from collections.abc import Iterable
from typing import Protocol

from django.db import transaction

from accounts.models import User


class ClubLocks(Protocol):
    def clubs_of(self, user_id: int) -> set[int]:
        """The ids of the clubs in which the account has, or has had, a place."""

    def lock_all(self, club_ids: Iterable[int]) -> None: ...


_higher_apps: dict[str, ClubLocks] = {}


def register_clubs(locks: ClubLocks) -> None:
    """`clubs` is a higher app, and calls this at start-up."""
    _higher_apps["clubs"] = locks


def lock(user_ids: Iterable[int]) -> set[int]:
    """Lock these accounts until the transaction ends. Return those that still exist."""
    # `no_key` lets a transaction that has locked a table still write rows that refer to the user.
    rows = User.objects.filter(pk__in=user_ids).select_for_update(no_key=True)
    return set(rows.order_by("pk").values_list("pk", flat=True))


def lock_with_clubs(user: User, *, others: Iterable[int] = ()) -> None:
    """Lock every club of the account, and then the account and any others.

    Joining a club or a table locks the account, so from here on it gains no place and no seat.
    """
    clubs, accounts = _higher_apps["clubs"], [user.pk, *others]
    while True:
        start, held = transaction.savepoint(), clubs.clubs_of(user.pk)
        clubs.lock_all(held)
        lock(accounts)
        if clubs.clubs_of(user.pk) <= held:
            transaction.savepoint_commit(start)
            return
        # It joined a club meanwhile. Rolling back frees the locks, to be taken again in order.
        transaction.savepoint_rollback(start)
