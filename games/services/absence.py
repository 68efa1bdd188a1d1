"""A game in play when people are away: pauses, nudges, and bots that stand in."""

from django.utils import timezone

from accounts.models import User
from core.errors import Refused
from games.models import Pause, Seat, Table
from games.selectors import presence, waits
from games.services.locked import seats, table_calls
from games.services.locked.checks import check_ordinary, check_playing, own_seat
from games.storage import store


def pause(*, table_id: int, user: User) -> None:
    with store.changing(table_id) as table:
        own_seat(table, user)
        check_playing(table)
        table.paused = table.paused or Pause.PLAYER


def resume(*, table_id: int, user: User) -> None:
    with store.changing(table_id) as table:
        seat = own_seat(table, user)
        check_playing(table)
        if table.paused == Pause.MODERATOR:
            raise Refused("A moderator paused this table, and only a moderator can resume it.")
        if table.paused and not table.seats.filter(bot="").exists():
            seats.come_back(table, seat)
        table.paused = ""


def hand_to_bot(*, table_id: int, user: User) -> None:
    with store.changing(table_id) as table:
        seat = own_seat(table, user)
        check_ordinary(table)
        check_playing(table)
        seats.stand_in(seat)


def take_back(*, table_id: int, user: User) -> None:
    """Take a seat back from a stand-in, or from the bot that is playing a timed-out turn."""
    with store.changing(table_id) as table:
        seat = own_seat(table, user)
        check_playing(table)
        seats.come_back(table, seat)


def nudge(*, table_id: int, user: User) -> None:
    with store.changing(table_id) as table:
        awaited, snapshot = _awaited(table, user), store.load(table_id)
        if waits.was_just_nudged(awaited.nudged_at):
            raise Refused(f"{snapshot.players[awaited.position]} has had a nudge in the last hour.")
        awaited.nudged_at, awaited.nudged_by = timezone.now(), user.pk
        awaited.save()
        assert awaited.user_id
        text = f"{snapshot.name_of(user)} is waiting for you to play."
        table_calls.nudge(table, awaited.user_id, text)


def agree_to_stand_in(*, table_id: int, user: User) -> None:
    """Vote for a bot to play for the absent player on turn. The last vote needed seats it."""
    with store.changing(table_id) as table:
        awaited, snapshot = _awaited(table, user), store.load(table_id)
        assert awaited.user_id
        absent = snapshot.players[awaited.position].name
        if table.pace:
            raise Refused("This table has a clock: a bot plays the turn when time runs out.")
        if presence.is_here(table_id, awaited.user_id):
            raise Refused(f"{absent} is at the table now.")
        if not waits.is_kept_waiting(snapshot):
            raise Refused(f"{absent}'s turn has only just begun. Give them two minutes.")
        table.seats.filter(user=user).update(voted_at=timezone.now())
        so_far = waits.agreement(snapshot, and_also=user.pk)
        if not so_far.awaited:
            seats.stand_in(awaited)
            table_calls.stood_in(snapshot, awaited.user_id)
        elif not waits.agreement(snapshot).agreed:
            question = (
                f"{snapshot.name_of(user)} would like a bot to play for {absent}, who is away."
            )
            table_calls.ask(snapshot, so_far.awaited, question)


def _awaited(table: Table, user: User) -> Seat:
    """The other person whose turn it is."""
    own_seat(table, user)
    check_playing(table)
    assert table.turn is not None
    seat = table.seats.get(position=table.turn)
    if table.paused:
        raise Refused("The table is paused, so it is waiting for nobody.")
    if seat.bot or table.out_of_time:
        raise Refused("A bot is playing this turn.")
    if seat.user_id == user.pk:
        raise Refused("It is your own turn.")
    return seat
