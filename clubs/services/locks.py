"""Locking a club, and the checks that need the lock.

A club is locked before any account, table or pad: see "The order of locks" in
docs/developers/architecture.md.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from clubs.models import Club, Member, Season
from core.errors import Refused


def lock(club_id: int) -> Club:
    """Lock the club, closed or not, until the surrounding transaction ends."""
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise Refused("This club is no longer here.")
    return club


def lock_all(club_ids: Iterable[int]) -> None:
    """Lock the clubs that still exist, in a fixed order to avoid deadlock."""
    rows = Club.objects.filter(pk__in=club_ids).select_for_update(no_key=True)
    list(rows.order_by("pk").values_list("pk"))


def clubs_of(user_id: int) -> set[int]:
    return set(Member.objects.filter(user=user_id).values_list("club", flat=True))


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    """A transaction that locks a club, and refuses a closed one.

    It does not save the club's row.
    """
    with transaction.atomic():
        club = lock(club_id)
        if club.closed_at:
            raise Refused("This club has been closed.")
        yield club


@contextmanager
def organising(club_id: int, user: User) -> Iterator[Club]:
    """Like `changing`, but it also refuses anyone who is not an organiser."""
    with changing(club_id) as club:
        check_organiser(club, user)
        yield club


def check_organiser(club: Club, user: User) -> None:
    if not own_place(club, user).is_organiser:
        raise Refused("Only an organiser can do that.")


def own_place(club: Club, user: User) -> Member:
    member = club.members.filter(user=user, left_at=None).first()
    if member is None:
        raise Refused("You are not a member of this club.")
    return member


def open_season(club: Club) -> Season:
    return club.seasons.get(closed_at=None)
