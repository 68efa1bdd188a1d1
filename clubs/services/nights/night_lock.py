"""Locking a night, by means of its club's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from clubs.models import Night
from clubs.services import locks
from core.errors import Refused


@contextmanager
def changing(night_id: int) -> Iterator[Night]:
    """Yield the locked night, then save it with a new revision, which open lobbies poll for."""
    club_id = Night.objects.filter(pk=night_id).values_list("club", flat=True).first()
    with locks.changing(club_id or 0) as club:
        night = club.nights.filter(pk=night_id).first()
        if night is None:  # Its series changed while this waited for the lock.
            raise Refused("That night is no longer planned.")
        yield night
        night.revision += 1
        night.save()


@contextmanager
def organising(night_id: int, user: User) -> Iterator[Night]:
    with changing(night_id) as night:
        locks.check_organiser(night.club, user)
        yield night


def check_not_over(night: Night) -> None:
    if night.is_over:
        raise Refused(f"This night {'has been called off' if night.called_off else 'is over'}.")


def check_open(night: Night) -> None:
    check_not_over(night)
    if not night.is_open:
        raise Refused("The lobby opens half an hour before the start.")
