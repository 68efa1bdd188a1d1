"""A club's life: starting it, its settings, its link, and closing it."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import notes
from clubs.models import Announcement, Club
from clubs.models.club import ClubRules
from clubs.services import admission, locks
from clubs.services.nights import zone_change
from core import form_keys
from core.errors import Refused
from core.tokens import new_token
from games.services.account_lock import lock_account


@transaction.atomic
def start(*, user: User, name: str, time_zone: str = "UTC", form_key: str = "") -> Club:
    """Start a club. A double tap returns the club that the first tap started."""
    lock_account(user)
    if same := form_keys.made_with(form_key, Club.objects.filter(members__user=user)):
        return same
    admission.check_room_for_a_club(user)
    club = Club.objects.create(name=name, time_zone=time_zone, form_key=form_key)
    admission.enrol(club, user, is_organiser=True)
    club.seasons.create(name="Season 1", tie_breaks=["average"])
    return club


def configure(
    *,
    club_id: int,
    user: User,
    name: str,
    notice: str,
    call_link: str,
    time_zone: str,
    rules: Mapping[str, ClubRules],
) -> Announcement | None:
    """`rules` holds only the games whose rules change. Tables that are open keep theirs."""
    with locks.organising(club_id, user) as club:
        club.name, club.notice, club.call_link = name, notice, call_link
        club.rules |= rules
        told = zone_change.move_to(club, time_zone, by=user)
        club.save()
        return told


def replace_link(*, club_id: int, user: User, old: str) -> None:
    """Replace the club's link. It takes the old link, so that a double tap replaces it once."""
    with locks.organising(club_id, user) as club:
        if club.token == old:
            club.token = new_token()
            club.save()


def close(*, club_id: int, user: User) -> None:
    with locks.organising(club_id, user) as club:
        club.closed_at = timezone.now()
        club.save()


@transaction.atomic
def reopen(*, club_id: int, user: User) -> None:
    club = locks.lock(club_id)
    locks.check_organiser(club, user)
    if club.closed_reason:
        raise Refused("A moderator closed this club, so it cannot be opened again.")
    club.closed_at = None
    club.save()


@transaction.atomic
def close_for_good(*, club_id: int, reason: str) -> None:
    """For a moderator. The caller checks the permission and logs the action."""
    club = locks.lock(club_id)
    if club.closed_reason:
        raise Refused("A moderator has closed this club already.")
    club.closed_at, club.closed_reason = club.closed_at or timezone.now(), reason
    club.save()
    text = f"A moderator has closed the club “{club.name}”. The reason given: {reason}"
    for user in User.objects.filter(pk__in=club.members.current().values("user")):
        notes.tell(user=user, text=text)
