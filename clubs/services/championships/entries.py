"""Entering a championship, withdrawing from it, and replacing a player."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from clubs.models import Chair, Championship, Entrant, Member
from clubs.models.championship import EnteredBy
from clubs.selectors import championships, nights
from clubs.selectors.championships import Progress
from clubs.services.championships.terms import organising
from clubs.services.nights import attendance, night_lock, seat_changes
from core.errors import Refused
from core.lookalikes import NameSet
from games.rules.game import Json

MOST_ENTRIES = 100

Who = int | str  # A member's id, or a guest's name.


def enter(*, night_id: int, user: User, players: Sequence[Who]) -> None:
    """Enter a pair or a single player. Someone who comes late is in the next draw."""
    with organising(night_id, user) as championship:
        _check_open_to_entries(championship)
        guests = [it for it in players if isinstance(it, str)]
        members = [_member(championship, user, it) for it in players]
        size = 2 if championship.entered_by == EnteredBy.PAIRS else 1
        if len(set(members)) != size or any(it in NameSet(guests[:1]) for it in guests[1:]):
            raise Refused("A pair is two different people.")
        if not any(set(it.members) == set(members) for it in _entries(championship, members)):
            _enter(championship, members)


def enter_those_coming(*, night_id: int, user: User) -> int:
    """Enter all who said yes, or for pairs the fixed couples who both did. Return how many."""
    with organising(night_id, user) as championship:
        _check_open_to_entries(championship)
        ready = still_to_enter(championship)
        for members in ready:
            _enter(championship, members)
        return len(ready)


def still_to_enter(championship: Championship) -> list[list[Member]]:
    night = championship.night
    entered = {pk for it in championship.entrants.values_list("player", "partner") for pk in it}
    coming = night.club.members.current().filter(attendance__night=night, attendance__coming=True)
    free = {
        it.pk: it
        for it in coming.select_related("user")
        if it.pk not in entered and nights.can_play(night, it)
    }
    if championship.entered_by != EnteredBy.PAIRS:
        return [[it] for it in free.values()]
    return [[free[a], free[b]] for a, b in nights.couples(night.club_id) if {a, b} <= free.keys()]


def set_withdrawn(*, night_id: int, user: User, entrant_id: int, withdrawn: bool) -> None:
    """An entry's results stand. One that was never drawn is simply removed."""
    with organising(night_id, user) as championship:
        night_lock.check_not_over(championship.night)
        for entrant in championship.entrants.filter(pk=entrant_id):
            entrant.withdrawn = withdrawn
            entrant.save()
            if withdrawn and not entrant.pairings.exists():
                entrant.delete()
                _forget_guests(entrant.members)


def replace(*, night_id: int, user: User, member_id: int, by: Who) -> None:
    """The newcomer takes over the entry, and its seat at a table with real cards and no result."""
    with organising(night_id, user) as championship:
        night_lock.check_not_over(championship.night)
        comer = _member(championship, user, by)
        own = championship.entrants.filter(Q(player=member_id) | Q(partner=member_id)).first()
        if own is None and _entries(championship, [comer]):
            return
        if own is None:
            raise Refused("That player is no longer entered.")
        _check_free(championship, [comer])
        leaver = next(it for it in own.members if it.pk == member_id)
        setattr(own, "player" if own.player == leaver else "partner", comer)
        own.save()
        unfinished = [it for it in Progress(championship).awaited if it.pad_id]
        for chair in Chair.objects.filter(table__in=unfinished, member=leaver):
            if not chair.sitting.chairs.filter(member=comer).exists():
                seat_changes.seat(chair, comer, user)
        _forget_guests([leaver])


def merged(*, kept: Member, dropped: Member, **_: Any) -> None:
    """Move entries to the kept member, except in a championship that both have entered."""
    both = championships.entered_by([kept]).values("championship")
    others = Entrant.objects.exclude(championship__in=both)
    others.filter(player=dropped).update(player=kept)
    others.filter(partner=dropped).update(partner=kept)


def export(*, user: User) -> Json:
    """The person's own entries, and nothing of their partners or opponents."""
    own = championships.entered_by(user.memberships.all()).order_by("pk")
    return {
        "championships": [
            {
                "club": it.championship.night.club.name,
                "name": it.championship.name,
                "starts_at": it.championship.night.starts_at,
                "withdrawn": it.withdrawn,
                "champion": it in Progress(it.championship).champions,
            }
            for it in own.select_related("championship__night__club")
        ]
    }


def is_too_late(championship: Championship) -> bool:
    """For a new entry."""
    progress = Progress(championship)
    return progress.in_knockout or bool(progress.champions)


def _check_open_to_entries(championship: Championship) -> None:
    night_lock.check_not_over(championship.night)
    if is_too_late(championship):
        raise Refused("It is too late for a new entry. A player can still be replaced.")


def _entries(championship: Championship, members: Sequence[Member]) -> list[Entrant]:
    return list(championships.entered_by(members).filter(championship=championship))


def _enter(championship: Championship, members: Sequence[Member]) -> None:
    _check_free(championship, members)
    if championship.entrants.count() >= MOST_ENTRIES:
        raise Refused(f"A championship can have {MOST_ENTRIES} entries.")
    championship.entrants.create(player=members[0], partner=members[1] if members[1:] else None)


def _check_free(championship: Championship, members: Sequence[Member]) -> None:
    for member in members:
        if _entries(championship, [member]):
            raise Refused(f"{member.name} is entered already.")
        if not nights.can_play(championship.night, member):
            raise Refused(f"{member.name} has no account that can play online.")


def _member(championship: Championship, user: User, who: Who) -> Member:
    """A guest gets a member's row that is off the roster, so that a chair can hold them."""
    night = championship.night
    if isinstance(who, int):
        return attendance.whom(night, user, who)
    if not night.real_cards:
        raise Refused("To play online, a guest first joins the club by its link.")
    if who in NameSet(night.club.members.current().values_list("name", flat=True)):
        raise Refused(f"{who} is on the roster. Choose them there, or add an initial for a guest.")
    for entrant in championship.entrants.select_related("player", "partner"):
        for member in entrant.members:
            if member.is_guest and who in NameSet([member.name]):
                return member
    return night.club.members.create(name=who, is_guest=True, left_at=timezone.now(), token="")


def _forget_guests(members: Sequence[Member]) -> None:
    """Delete those who are guests and never had a seat."""
    Member.objects.filter(pk__in=[it.pk for it in members], is_guest=True, chairs=None).delete()
