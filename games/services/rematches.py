"""The waiting room that follows a finished game."""

from contextlib import suppress

from django.db.models import Q, QuerySet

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
            Table.objects.filter(rematch_of=old).update(rematch_of=None)
            return _open(old, user, old.seats.all(), rematch_of=old)
        if earlier.status != Status.FINISHED or not earlier.seats.filter(user=user).exists():
            return _open_apart(old, user)
    # Outside this table's lock, since the rematch locks accounts, which come before tables.
    return rematch(table_id=earlier.pk, user=user)


def _open_apart(old: Table, user: User) -> Table:
    """The same table afresh, for someone whose company has had its rematch without them."""
    opened = Table.objects.ordinary().filter(came_from=old, status=Status.WAITING).seating(user.pk)
    own_and_bots = old.seats.filter(Q(user=user) | Q(user=None))
    return opened.first() or _open(old, user, own_and_bots, came_from=old)


def _open(old: Table, user: User, seats: QuerySet[Seat], **link: Table) -> Table:
    access.check_room_for_a_table(user)
    new = Table.objects.create(
        game=old.game,
        options=old.options,
        words=old.words,
        rules_name=old.rules_name,
        size=_with_room_to_spare(old),
        host=user,
        code=codes.unused_code(),
        listed=old.listed,
        was_listed=old.was_listed,
        hints=old.hints,
        spectators=old.spectators,
        pace=old.pace,
        name=old.name,
        bot_pace=old.bot_pace,
        call_link=old.call_link,
        **link,
    )
    with store.changing(new.pk) as table:
        _seat_again(old, seats, table, user)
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


def _seat_again(old: Table, seats: QuerySet[Seat], new: Table, host: User) -> None:
    people, position = [host.pk], 0
    for seat in seats.select_related("user"):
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
