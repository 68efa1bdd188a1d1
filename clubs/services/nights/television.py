"""The link to a night's television page, and the clock on it."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from clubs.models import Night, Television
from clubs.models.television import new_token
from clubs.selectors import nights
from clubs.services.nights import night_lock
from core.errors import Refused


def make_link(*, night_id: int, user: User, replacing: str = "") -> None:
    """Make the link, or replace the one whose token is given. A second tap changes nothing."""
    with night_lock.organising(night_id, user) as night:
        Television.objects.get_or_create(night=night, defaults={"token": new_token()})
        own = Television.objects.get(night=night)
        if own.token == replacing:
            own.token = new_token()
            own.save()


def start_clock(*, night_id: int, user: User, minutes: int) -> None:
    """Start the clock of the latest game. One that is running is left to run."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        own, game = _of(night), nights.latest(night)
        if game is None:
            raise Refused("Seat a game first. The clock is for one game.")
        if not own.time_left:
            own.clock_minutes, own.clock_game = minutes, game.pk
            own.clock_ends_at = timezone.now() + timedelta(minutes=minutes)
            own.save()


def stop_clock(*, night_id: int, user: User) -> None:
    with night_lock.organising(night_id, user) as night:
        Television.objects.filter(night=night).update(clock_ends_at=None)


def _of(night: Night) -> Television:
    own = Television.objects.filter(night=night).first()
    if own is None:
        raise Refused("Make the television’s link first.")
    return own
