"""Changing who is in a seat. The host, the pause and the clock follow in `turn_state`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from core.errors import Refused
from core.lookalikes import NameSet
from core.person_names import BOT_NAMES
from games import signals
from games.models import Seat, Table, Tenure
from games.rules.moves import MOST_SEATS
from games.services.locked import lifecycle

_VACATED = {
    "vacated": True,
    **dict.fromkeys(("user", "voted_at", "nudged_at", "nudged_by", "last_round")),
}


def add_person(table: Table, user: User) -> None:
    Seat.objects.create(table=table, position=_next_position(table), user=user)
    _rename_namesake_bots(table, user)


def add_bot(table: Table, level: str) -> None:
    position, name = _next_position(table), _bot_name(table)
    Seat.objects.create(table=table, position=position, bot=level, bot_name=name)


def fill(table: Table, players: Sequence[User | str]) -> None:
    """Fill every seat of an empty table. A player is a user or a bot's level."""
    taken = NameSet(it.name for it in players if isinstance(it, User))
    names = (name for name in BOT_NAMES if name not in taken)
    Seat.objects.bulk_create(
        Seat(table=table, position=position, user=it)
        if isinstance(it, User)
        else Seat(table=table, position=position, bot=it, bot_name=next(names))
        for position, it in enumerate(players)
    )


def take_over(table: Table, seat: Seat, user: User) -> None:
    seat.user, seat.vacated = user, False
    seat.seen_rounds = table.rounds.finished().count()
    Tenure.objects.create(seat=seat, user=user, first_version=table.version)
    come_back(table, seat)
    _rename_namesake_bots(table, user)
    signals.seat_taken_over.send(None, seat=seat, user=user)


def stand_in(seat: Seat, level: str = "") -> None:
    seat.bot = level or seat.bot or settings.STAND_IN_LEVEL
    seat.save()


def come_back(table: Table, seat: Seat) -> None:
    seat.bot, seat.timeouts = "", 0
    seat.save()
    if seat.position == table.turn:
        table.out_of_time = False


def put_out(table: Table, seat: Seat, reason: str = "") -> None:
    if seat.user_id:
        table.removals.create(user_id=seat.user_id, reason=reason)
    vacate(table, seat)


def vacate(table: Table, seat: Seat) -> None:
    """Take whoever holds it out of a seat. The last person to go closes the table."""
    if table.started_at is None:
        seat.delete()
        renumber(table, list(table.seats.values_list("pk", flat=True)))
    else:
        # Whoever goes afterwards still held their seat to the end.
        end = table.version if table.is_unfinished else None
        seat.tenures.filter(ended_at=None).update(ended_at=timezone.now(), end_version=end)
        seat.bot_name = seat.bot_name or _bot_name(table)
        for name, value in _VACATED.items():
            setattr(seat, name, value)
        stand_in(seat)
    if not table.seats.exclude(user=None).exists():
        table.host, table.listed = None, False
        if table.is_unfinished:
            lifecycle.close(table, "Everyone left this table.")


def vacate_played(tables: QuerySet[Table], user: User) -> None:
    """Like `vacate`, for any number of tables whose games are over."""
    around = defaultdict(list)
    for seat in Seat.objects.filter(table__in=tables.filter(seats__user=user)).select_related(
        "user"
    ):
        around[seat.table_id].append(seat)
    by_bot, deserted = defaultdict(list), []
    for table_id, seated in around.items():
        [own] = [it for it in seated if it.user_id == user.pk]
        by_bot[own.bot or settings.STAND_IN_LEVEL, own.bot_name or _free_name(seated)].append(own)
        if all(it is own or it.user_id is None for it in seated):
            deserted.append(table_id)
    user.tenures.filter(seat__table__in=around, ended_at=None).update(ended_at=timezone.now())
    for (level, name), alike in by_bot.items():
        Seat.objects.filter(pk__in=[it.pk for it in alike]).update(
            bot=level, bot_name=name, **_VACATED
        )
    tables.filter(pk__in=deserted).update(host=None, listed=False)


def send_away_blocked_watchers(table: Table, user: User) -> None:
    table.watchers.filter(user__in=Block.objects.filter(by=user).values("blocked")).delete()


def renumber(table: Table, seat_ids: list[int]) -> None:
    # Out of the way first: no two seats may share a position, even for a moment.
    table.seats.update(position=F("position") + MOST_SEATS)
    for position, seat_id in enumerate(seat_ids):
        table.seats.filter(pk=seat_id).update(position=position)


def _next_position(table: Table) -> int:
    seated = table.seats.count()
    if seated >= table.size:
        raise Refused("Every seat at this table is taken.")
    return seated


def _rename_namesake_bots(table: Table, user: User) -> None:
    """No new account can take a bot's name, but one from an earlier release may have it."""
    for pk, name in table.seats.exclude(bot_name="").values_list("pk", "bot_name"):
        if name in NameSet([user.name]):
            table.seats.filter(pk=pk).update(bot_name=_bot_name(table))


def _bot_name(table: Table) -> str:
    return _free_name(table.seats.select_related("user"))


def _free_name(seated: Iterable[Seat]) -> str:
    """An unused bot's name.

    A seat keeps its bot's name while a person holds it, for the history.
    """
    taken = NameSet(name for it in seated for name in (it.name, it.bot_name))
    return next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
