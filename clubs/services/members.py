"""What an organiser does to the roster. Each is safe to send twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from accounts.models import User
from accounts.services import notes
from clubs import signals
from clubs.models import Member
from clubs.services import admission, contacts, locks, table_removals
from core.errors import Refused
from core.lookalikes import NameSet
from core.tokens import new_token


def rename(*, club_id: int, user: User, member_id: int, name: str) -> None:
    with _changing(club_id, user, member_id) as member:
        if name == member.name:
            return
        others = member.club.members.current().exclude(pk=member.pk)
        if name in NameSet(others.values_list("name", flat=True)):
            raise Refused(f"{name} is on the roster already. Add an initial, or merge the two.")
        member.name, member.named_by_account = name, False
        signals.member_renamed.send(None, user=member.user)


def make_link(*, club_id: int, user: User, member_id: int) -> None:
    with _changing(club_id, user, member_id) as member:
        if member.user_id:
            raise Refused(f"{member.name}’s place has been claimed, so it needs no link.")
        member.token = member.token or new_token()


def withdraw_link(*, club_id: int, user: User, member_id: int) -> None:
    with _changing(club_id, user, member_id) as member:
        if member.user_id:
            raise Refused(f"{member.name}’s link has been used. You can undo the claim instead.")
        member.token = ""


def undo_claim(*, club_id: int, user: User, member_id: int) -> None:
    """The account leaves the club. The place and its scores stay, with a new personal link."""
    with _changing(club_id, user, member_id) as member:
        if member.user == user:
            raise Refused("You cannot undo your own claim. Another organiser can.")
        if member.user:
            unclaim(member)


def promote(*, club_id: int, user: User, member_id: int) -> None:
    with _changing(club_id, user, member_id) as member:
        if member.user_id is None:
            raise Refused(f"{member.name} needs an account to be an organiser.")
        if not member.is_organiser:
            member.is_organiser = True
            _tell(member, f"{user.name} has made you an organiser of")


def demote(*, club_id: int, user: User, member_id: int) -> None:
    with _changing(club_id, user, member_id) as member:
        others = member.club.members.organisers().exclude(pk=member.pk).select_related("user")
        if not any(it.user and not it.user.refusal for it in others):
            raise Refused("A club needs an organiser. Make someone else one first.")
        if member.is_organiser and member.user != user:
            _tell(member, "You are no longer an organiser of")
        member.is_organiser = False


def remove(*, club_id: int, user: User, member_id: int) -> None:
    """Remove a member, keeping their scores. No link to the club or its tables readmits them."""
    with _changing(club_id, user, member_id, former_too=True) as member:
        if member.user == user:
            raise Refused("To take yourself off the roster, leave the club.")
        if member.left_at is None:
            take_off_roster(member)


def bring_back(*, club_id: int, user: User, member_id: int) -> None:
    with _changing(club_id, user, member_id, former_too=True) as member:
        if member.left_at is None:
            return
        if not member.removed:
            raise Refused(f"{member.name} chose to leave, and can come back by the club's link.")
        admission.check_room_for_members(member.club, 1)
        if member.user:
            admission.check_room_for_a_club(member.user)
        member.left_at, member.removed = None, False
        member.token = "" if member.user else new_token()
        _tell(member, "An organiser has brought you back into")


def unclaim(member: Member) -> None:
    """Unlink the member's account. The caller has locked the club, and saves the row."""
    assert member.user
    _tell(member, f"An organiser has undone your claim to {member.name}’s place in")
    signals.member_renamed.send(None, user=member.user)
    table_removals.take_off_all(member.club, member.user)
    contacts.unclaimed(member)
    member.user, member.claimed_at, member.token = None, None, new_token()
    member.is_organiser = member.named_by_account = False


def take_off_roster(member: Member) -> None:
    """Take a member off the roster. The caller has locked the club, and saves the row."""
    _tell(member, "An organiser has removed you from")
    member.left_at, member.removed = timezone.now(), True
    member.is_organiser, member.token = False, ""
    signals.member_left.send(None, member=member)
    if member.user:
        table_removals.take_off_all(member.club, member.user)


@contextmanager
def _changing(
    club_id: int, user: User, member_id: int, *, former_too: bool = False
) -> Iterator[Member]:
    with locks.organising(club_id, user) as club:
        member = club.members.filter(pk=member_id, merged_into=None).first()
        if member is None or (member.left_at and not former_too):
            raise Refused("That person is no longer on the roster.")
        yield member
        member.save()


def _tell(member: Member, what: str) -> None:
    if member.user:
        text = f"{what} the club “{member.club.name}”."
        notes.tell(user=member.user, text=text, topic=f"club:{member.club_id}")
