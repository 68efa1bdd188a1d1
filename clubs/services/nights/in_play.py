"""Games under way: latecomers, spectators, stand-ins and the last round."""

from typing import Any

from accounts.models import Block, User
from clubs.models import Member, Night, NightTable
from clubs.selectors import nights
from clubs.services import locks
from clubs.services.nights import attendance, night_lock
from clubs.services.nights.deals import NOT_POSSIBLE
from core.errors import Refused
from games.models import Seat, Tenure
from games.services import assigned_tables, guests


def seat_latecomer(*, night_id: int, user: User, member_id: int | None = None) -> None:
    """Seat someone in place of a bot in the latest game. An organiser may seat another member."""
    night = Night.objects.select_related("club").get(pk=night_id)
    night_lock.check_open(night)
    member = attendance.whom(night, user, member_id)
    if nights.own_table(night, member):
        return
    seat = _free_seat(night, member)
    assert member.user
    assigned_tables.seat_latecomer(table_id=seat.table_id, user=member.user, position=seat.position)


def follow_take_over(*, seat: Seat, user: User, **_: Any) -> None:
    """Update the night's chairs when someone takes over a seat, by whichever page."""
    table = NightTable.objects.filter(table=seat.table_id).select_related("sitting").first()
    if table is None:
        return
    with night_lock.changing(table.sitting.night_id) as night:
        member = night.club.members.current().filter(user=user).first()
        name = member.name if member else user.name
        held = Tenure.objects.filter(user=user, seat__table__of_night__sitting=table.sitting)
        if held.exclude(seat=seat).exists():
            raise Refused(_seated_before(name))
        if nights.seats_in_play(night).filter(user=user).exclude(pk=seat.pk).exists():
            raise Refused(f"{name} is playing at another of this night’s tables.")
        if member:
            _give_chair(table, member, seat.position)
            night.attendance.update_or_create(member=member, defaults={"playing": True})


def watch(*, night_id: int, user: User, table_id: int) -> None:
    night = Night.objects.select_related("club").get(pk=night_id)
    locks.own_place(night.club, user)
    if table_id not in _in_play(night):
        raise Refused("That game is over.")
    guests.watch(table_id=table_id, user=user)


def seat_stand_in(*, night_id: int, user: User, table_id: int, player_id: int) -> None:
    if table_id not in _in_play(_organised(night_id, user)):
        raise Refused("That game is over.")
    assigned_tables.seat_stand_in(table_id=table_id, user_id=player_id)


def call_last_round(*, night_id: int, user: User, number: int) -> None:
    """Call the last round at every table up to game `number`. An earlier call stands."""
    night = _organised(night_id, user)
    organiser = locks.own_place(night.club, user)
    for table_id in _in_play(night, sitting__number__lte=number):
        assigned_tables.call_last_round(table_id=table_id, by=organiser.name)


def _organised(night_id: int, user: User) -> Night:
    night = Night.objects.select_related("club").get(pk=night_id)
    if night.club.closed_at:
        raise Refused("This club has been closed.")
    locks.check_organiser(night.club, user)
    return night


def _in_play(night: Night, **which: int) -> list[int]:
    tables = NightTable.objects.filter(sitting__night=night, table__status="playing", **which)
    return list(tables.values_list("table", flat=True))


def _free_seat(night: Night, member: Member) -> Seat:
    """A free seat at the table that has played least."""
    sitting = nights.latest(night)
    if member.user is None or not nights.can_play(night, member):
        raise Refused(f"{member.name} cannot play online just now.")
    if member.chairs.filter(sitting=sitting).exclude(table=None).exists():
        raise Refused(_seated_before(member.name))
    seats = nights.seats_in_play(night).filter(table__of_night__sitting=sitting)
    free = seats.filter(user=None).order_by("table__version", "table", "position")
    if not free:
        raise Refused("No bot has a seat to give up just now.")
    for seat in free:
        people = [it.user_id for it in seats.filter(table=seat.table_id) if it.user_id]
        if not Block.objects.between(member.user.pk, people).exists():
            return seat
    raise Refused(NOT_POSSIBLE)


def _give_chair(table: NightTable, member: Member, position: int) -> None:
    """The chair of someone who left stays theirs, so that they are not offered a second."""
    member.chairs.filter(sitting=table.sitting, table=None).delete()
    if member.chairs.filter(sitting=table.sitting).exists():
        return
    there = table.chairs.filter(position=position)
    if not there.filter(member=None).update(member=member):
        side = there[0].side
        table.chairs.create(sitting=table.sitting, position=position, side=side, member=member)


def _seated_before(name: str) -> str:
    return f"{name} has already had a seat in this game."
