"""Replacing or swapping a player at a table with real cards, until its game has a result."""

from accounts.models import User
from clubs.models import Chair, Member, NightTable, PadPlace, Sitting
from clubs.selectors import championships, meetings
from clubs.services.nights import attendance, night_lock
from clubs.services.nights.deals import CHANGED, NOT_POSSIBLE
from core.errors import Refused
from scorepad.services import pad_lock


def give_seat(
    *, night_id: int, user: User, version: str, chair_id: int, member_id: int, gone: bool = False
) -> None:
    """Put a member in a chair. Its player takes the member's place, if the member had one.

    A replaced player who has `gone` is left out of later games. `version` is the sitting's.
    """
    with night_lock.organising(night_id, user) as night:
        member = attendance.whom(night, user, member_id)
        chairs = Chair.objects.filter(sitting__night=night)
        chair = chairs.filter(pk=chair_id, table__pad__isnull=False).first()
        if chair is None:
            raise Refused(CHANGED)
        if chair.member == member:
            return
        sitting, leaver = chair.sitting, chair.member
        if sitting.version != version:
            raise Refused(CHANGED)
        former = sitting.chairs.filter(member=member).first()
        if former and championships.of(night):
            raise Refused(f"{member.name} is in the draw. Choose someone who is not entered.")
        if gone and former and former.table:
            raise Refused(f"{member.name} is at a table too, so this is a swap and nobody leaves.")
        # Emptied first: nobody may have two chairs, even for a moment.
        sitting.chairs.filter(member=member).update(member=None)
        seat(chair, member, user)
        if former and (former.table or (leaver and not gone)):
            seat(former, leaver, user)
        elif former:
            former.delete()
        for table in filter(None, (chair.table, former.table if former else None)):
            _check_company(table)
        _note_who_is_here(sitting, member, leaver if gone else None)
        sitting.swaps += 1
        sitting.save()


def seat(chair: Chair, member: Member | None, user: User) -> None:
    """Change the chair, and the same seat on its table's pad, which is what the season counts."""
    chair.member = member
    chair.save()
    table = chair.table
    if table is None or table.pad_id is None:
        return
    if member is None:
        raise Refused(CHANGED)
    with pad_lock.editing(table.pad_id, user) as scores:
        pad = scores.pad
        if scores.is_over:
            raise Refused(f"The game at {table.name} has a result. Take that off first.")
        # A new row, so that an open page of totals notices the change.
        pad.players.filter(seat=chair.position).delete()
        player = pad.players.create(seat=chair.position, name=member.name)
        if not member.is_guest:
            PadPlace.objects.create(player=player, member=member)
        seated = Member.objects.current().filter(pad_places__player__pad=pad)
        people = [it.user for it in seated.order_by("pad_places__player__seat") if it.user]
        if pad.keeper not in people:
            pad.keeper = next((it for it in people if not it.refusal), None)


def _check_company(table: NightTable) -> None:
    if meetings.apart(Member.objects.filter(chairs__table=table)):
        raise Refused(NOT_POSSIBLE)


def _note_who_is_here(sitting: Sitting, came: Member, went: Member | None) -> None:
    here = sitting.night.attendance
    here.get_or_create(member=came)
    here.filter(member=came, playing=None).update(playing=True)
    if went:
        here.filter(member=went).update(playing=False)
