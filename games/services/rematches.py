"""The waiting room that follows a finished game."""

from contextlib import suppress

from accounts.models import User
from core.errors import Refused
from games import signals
from games.models import Seat, Status, Table
from games.rules.game import InvalidOptions
from games.rules.moves import MOST_SEATS
from games.selectors import access, codes, presence
from games.services.locked import table_calls
from games.services.locked.admission import admitting
from games.services.locked.checks import (
    check_ordinary,
    own_seat,
)
from games.storage import store
from games.storage.snapshot import Snapshot


def rematch(*, table_id: int, user: User) -> Table:
    """Open or join the rematch. Whoever asks first hosts it."""
    seated = Seat.objects.filter(table=table_id).values_list("user", flat=True)
    with admitting(table_id, user, *filter(None, seated)) as old:
        own_seat(old, user)
        check_ordinary(old)
        if old.status != Status.FINISHED:
            raise Refused("A rematch comes once this game has finished.")
        earlier = Table.objects.filter(rematch_of=old).first()
        if earlier and earlier.is_unfinished:
            return earlier
        if earlier is None or earlier.started_at is None:
            return _open(old, user)
        if earlier.status != Status.FINISHED or not earlier.seats.filter(user=user).exists():
            raise Refused("This game has had its rematch. To play again, open a new table.")
    # Outside this table's lock, since the rematch locks accounts, which come before tables.
    return rematch(table_id=earlier.pk, user=user)


def _open(old: Table, user: User) -> Table:
    Table.objects.filter(rematch_of=old).update(rematch_of=None)
    access.check_room_for_a_table(user)
    new = Table.objects.create(
        game=old.game,
        options=old.options,
        words=old.words,
        rules_name=old.rules_name,
        size=_with_room_to_spare(old),
        host=user,
        rematch_of=old,
        code=codes.unused_code(),
        listed=old.listed,
        hints=old.hints,
        spectators=old.spectators,
        pace=old.pace,
        name=old.name,
        bot_pace=old.bot_pace,
        call_link=old.call_link,
    )
    with store.changing(new.pk) as table:
        _seat_again(old, table, user)
    signals.rematch_opened.send(None, old=old, new=table)
    return table


def withdraw_rematch(*, before: Snapshot, after: Snapshot, **_: object) -> None:
    """Refresh the previous game's offer of a rematch, shown only to those who can still join."""
    was, now = ((it.status, it.size, len(it.players), it.people) for it in (before, after))
    if after.rematch_of_id and was != now:
        with store.changing(after.rematch_of_id):
            pass


def _with_room_to_spare(old: Table) -> int:
    """The next table size that the rules allow, for a latecomer. Teams need one more each."""
    options = old.card_game.load_options(old.options)
    for size in range(old.size + 1, MOST_SEATS + 1):
        with suppress(InvalidOptions):
            old.card_game.check_seats(options, size)
            return size
    return old.size


def _seat_again(old: Table, new: Table, host: User) -> None:
    people, position = [host.pk], 0
    for seat in old.seats.select_related("user"):
        if seat.user is None:
            Seat.objects.create(table=new, position=position, bot=seat.bot, bot_name=seat.bot_name)
        elif seat.user == host:
            Seat.objects.create(table=new, position=position, user=host)
        elif access.may_be_seated(seat.user, people):
            Seat.objects.create(table=new, position=position, user=seat.user)
            people.append(seat.user.pk)
            if not presence.is_here(old.pk, seat.user.pk):
                table_calls.invited(new, seat.user.pk, host.name)
        else:
            continue
        position += 1
