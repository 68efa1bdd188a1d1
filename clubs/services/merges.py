"""Merging two roster entries that are the same person."""

from django.utils import timezone

from accounts.models import User
from clubs import signals
from clubs.models import Club, Member
from clubs.services import locks, stored_ratings
from core.errors import Refused


def merge(*, club_id: int, user: User, kept_id: int, dropped_id: int) -> None:
    """Merge two entries. The kept one keeps its name, and gains the other's scores and account."""
    with locks.organising(club_id, user) as club:
        kept = club.members.current().filter(pk=kept_id).first()
        dropped = club.members.filter(pk=dropped_id).exclude(pk=kept_id).first()
        if kept and dropped and dropped.merged_into_id == kept.pk:
            return
        if kept is None or dropped is None or dropped.merged_into_id:
            raise Refused("Choose two different names from the roster.")
        if refusal := why_not(kept, dropped):
            raise Refused(refusal)
        fold(club, dropped, into=kept)


def why_not(kept: Member, dropped: Member) -> str:
    both = f"{kept.name} and {dropped.name}"
    if kept.user_id and dropped.user_id:
        return f"{both} each have an account, and two accounts are never merged."
    if dropped.user_id and dropped.left_at:
        return f"{dropped.name} has an account, and is no longer in the club."
    if kept.results.filter(game__in=dropped.results.values("game")).exists():
        return f"{both} played in the same game, so they are two people."
    return ""


def fold(club: Club, dropped: Member, *, into: Member) -> None:
    """Merge, with the club already locked. The dropped row stays, since a pad may refer to it."""
    if dropped.user_id:
        into.user_id, into.claimed_at = dropped.user_id, dropped.claimed_at
        into.is_organiser, into.token = dropped.is_organiser, ""
    dropped.user, dropped.is_organiser, dropped.token = None, False, ""
    dropped.left_at, dropped.merged_into = dropped.left_at or timezone.now(), into
    dropped.save()
    into.save()
    club.members.filter(merged_into=dropped).update(merged_into=into)
    if dropped.results.update(member=into):
        stored_ratings.outdate(club)
    signals.member_renamed.send(None, user=into.user)
    signals.members_merged.send(None, kept=into, dropped=dropped)
