"""Going from a club, by choice or with an account, and who organises it then."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.services import notes
from clubs import signals
from clubs.models import Club, Member
from clubs.models.member import FORMER_MEMBER
from clubs.services import locks, table_removals
from core.errors import Refused


@transaction.atomic
def leave(*, club_id: int, user: User, deleting: bool = False) -> None:
    """Leave a club, keeping the scores.

    The last account to leave must confirm deleting the club.
    """
    club = locks.lock(club_id)
    member = locks.own_place(club, user)
    if heir(club, member):
        table_removals.take_off_all(club, user)
    elif not deleting:
        raise Refused("Nobody else there has an account now, so leaving would delete the club.")
    _depart(club, member)


def heir(club: Club, going: Member | None = None) -> Member | None:
    """Who organises after this member: another organiser, or the earliest with an account."""
    with_accounts = club.members.current().filter(user__isnull=False)
    others = with_accounts.exclude(pk=going.pk) if going else with_accounts
    return min(
        others.select_related("user").order_by("claimed_at", "pk"),
        key=_unfitness,
        default=None,
    )


def forget(*, user: User) -> None:
    """Before an account is deleted: its scores stay in the standings, under no name."""
    for club_id in user.memberships.order_by("club").values_list("club", flat=True):
        club = locks.lock(club_id)
        for member in club.members.filter(user=user):
            its_names = club.members.filter(Q(pk=member.pk) | Q(merged_into=member))
            if member.left_at is None:
                _depart(club, member)
            its_names.update(name=FORMER_MEMBER, user=None, removed=False)


def cover_for(*, user: User, **_: Any) -> None:
    """Keep clubs organised while this user is suspended or deactivated. They keep the role."""
    for club_id in user.memberships.organisers().order_by("club").values_list("club", flat=True):
        keep_organised(locks.lock(club_id))


def keep_organised(club: Club) -> None:
    """Promote a member if no organiser can sign in. The caller has locked the club."""
    member = heir(club)
    if member and member.user and member.user.is_active:
        _appoint(member, "has no organiser who can sign in, so it has passed to you")


def follow_rename(*, user: User, **_: Any) -> None:
    user.memberships.filter(named_by_account=True).update(name=user.name)


def _unfitness(member: Member) -> tuple[bool, ...]:
    assert member.user
    return not member.user.is_active, bool(member.user.refusal), not member.is_organiser


def _depart(club: Club, member: Member) -> None:
    following, was_organiser = heir(club, member), member.is_organiser
    member.left_at, member.is_organiser = timezone.now(), False
    member.save()
    signals.member_left.send(None, member=member)
    if following is None:
        club.delete()  # Nobody could ever open it again.
    elif was_organiser:
        _appoint(following, "has lost its organiser, so it has passed to you")


def _appoint(member: Member, why: str) -> None:
    if member.user and not member.is_organiser:
        member.is_organiser = True
        member.save()
        club = member.club
        text = f"The club “{club.name}” {why}."
        notes.tell(user=member.user, text=text, path=club.get_absolute_url())
