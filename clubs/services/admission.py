"""Coming into a club: by its link, or by a personal link to a place on its roster."""

from django.utils import timezone

from accounts.models import User
from clubs.models import Club, Member
from clubs.services import departures, locks, merges
from core.errors import Refused
from games.services.account_lock import lock_account

MOST_MEMBERS = 500
CLUBS_A_USER = 50
DEAD_LINK = "This link no longer works. Ask the club's organiser for a new one."
REMOVED = "An organiser removed you from this club. Only an organiser can bring you back."


def join(*, club_id: int, user: User, token: str) -> Member:
    """Join a club. A former member gets their old roster entry back."""
    with locks.changing(club_id) as club:
        lock_account(user)
        if club.token != token:
            raise Refused(DEAD_LINK)
        own = club.members.filter(user=user).first()
        if own and not own.left_at:
            return own
        if own and own.removed:
            raise Refused(REMOVED)
        check_room_for_members(club, 1)
        check_room_for_a_club(user)
        if own is None:
            enrol(club, user)
        else:
            own.left_at, own.claimed_at = None, timezone.now()
            own.save()
        departures.keep_organised(club)
        return locks.own_place(club, user)


def claim(*, club_id: int, user: User, token: str) -> Member:
    """Claim a roster entry, using up its link.

    An entry made by the club's link is merged into it.
    """
    with locks.changing(club_id) as club:
        lock_account(user)
        place = club.members.exclude(token="").filter(token=token).first()
        if place is None:
            raise Refused(DEAD_LINK)
        own = club.members.filter(user=user).first()
        if refusal := why_not_claim(own, place):
            raise Refused(refusal)
        if own is None or own.left_at:
            check_room_for_a_club(user)
        if own:
            merges.fold(club, own, into=place)
        place.user, place.token, place.claimed_at = user, "", timezone.now()
        place.save()
        departures.keep_organised(club)
        return locks.own_place(club, user)


def why_not_claim(own: Member | None, place: Member) -> str:
    """Why this claim is refused. Merging two sets of scores is final, so it needs an organiser."""
    if own is None:
        return ""
    if own.removed:
        return REMOVED
    if own.is_organiser or not own.named_by_account or own.results.exists():
        return (
            f"This account has a place in the club already, as {own.name}."
            f" If {place.name} is you too, an organiser can merge the two."
        )
    return ""


def enrol(club: Club, user: User, *, is_organiser: bool = False) -> Member:
    return club.members.create(
        name=user.name,
        named_by_account=True,
        user=user,
        is_organiser=is_organiser,
        token="",
        claimed_at=timezone.now(),
    )


def check_room_for_members(club: Club, more: int) -> None:
    here = club.members.current().count()
    if here + more > MOST_MEMBERS:
        raise Refused(
            f"A club can have {MOST_MEMBERS} members. This one has {here},"
            f" so there is no room for {more} more."
        )


def check_room_for_a_club(user: User) -> None:
    if user.memberships.filter(left_at=None).count() >= CLUBS_A_USER:
        raise Refused(f"{user.name} is in {CLUBS_A_USER} clubs, which is the most allowed.")
