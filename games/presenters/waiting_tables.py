"""The tables that are waiting for one person, for whichever other page they are on."""

from dataclasses import dataclass
from itertools import islice

from django.db.models import Exists, F, OuterRef, Q

from games.models import Move, Seat, Status, Table
from games.selectors import presence, waits
from games.storage import store
from games.storage.snapshot import Snapshot

MOST_SHOWN = 3
FIRST_MOVES = 100  # Everyone has had a turn by then.


@dataclass(frozen=True)
class Notice:
    table_id: int
    text: str
    key: str  # A dismissed notice stays hidden until this changes.


def notices(user_id: int, besides: int | None, *, studying: bool = False) -> list[Notice]:
    """The notices to show. Someone `studying` a lesson or a past round gets only urgent ones."""
    tables = ((store.load(pk), unplayed) for pk, unplayed in _likely(user_id, besides))
    found = (
        _notice(table, user_id, unplayed)
        for table, unplayed in tables
        if not (studying and _can_wait(table))
    )
    return list(islice(filter(None, found), MOST_SHOWN))


def _can_wait(table: Snapshot) -> bool:
    """A waiting room can wait, unless it is for a rematch."""
    return table.status == Status.WAITING and table.rematch_of_id is None


def _likely(user_id: int, besides: int | None) -> list[tuple[int, bool]]:
    """Prefilter, in one query, the tables that may be waiting, each with whether it is unplayed."""
    voices = Q(last_round__isnull=False) | Q(voted_at__gte=OuterRef("turn_since"))
    own_moves = Move.objects.filter(round__table=OuterRef("pk"), user=user_id, bot="")
    own_seat = Seat.objects.filter(table=OuterRef("pk"), user=user_id)
    tables = (
        Table.objects.ordinary()
        .unfinished_for(user_id)
        .exclude(pk=besides or 0)
        .exclude(pk__in=Table.objects.against_bots(user_id).filter(lobby="").values("pk"))
        .annotate(unplayed=Q(~Exists(own_moves), version__lt=FIRST_MOVES))
        .filter(
            Q(unplayed=True)
            | Exists(own_seat.filter(position=OuterRef("turn")))
            | Exists(Seat.objects.filter(voices, table=OuterRef("pk")))
        )
        .order_by(F("deadline").asc(nulls_last=True), "-pk")
    )
    return list(tables.values_list("pk", "unplayed"))


def _notice(table: Snapshot, user_id: int, unplayed: bool) -> Notice | None:
    kind, text = _news(table, user_id, unplayed)
    moment = table.turn_since.timestamp() if kind == "turn" and table.turn_since else ""
    return Notice(table.id, text, f"{table.id}-{kind}-{moment}") if text else None


def _news(table: Snapshot, user_id: int, unplayed: bool) -> tuple[str, str]:
    own, host, title = table.player_of(user_id), table.host, table.title
    if own is None or own.bot:
        return "", ""
    if table.status == Status.WAITING:
        if host and host.user_id and host != own and presence.is_here(table.id, host.user_id):
            what = "a rematch of" if table.rematch_of_id else "a game of"
            return "room", f"{host.name} is waiting to start {what} {table.full_title}."
    elif table.is_running and table.turn == own.position:
        if table.out_of_time:
            return "turn", f"Time ran out in {title}, and a bot is playing your turn."
        nudger = waits.nudger(table)
        nudge = f" {nudger.name} is waiting for you." if nudger else ""
        if table.asker is not None:
            return "turn", f"{table.players[table.asker]} needs your answer in {title}.{nudge}"
        return "turn", f"It is your turn in {title}.{nudge}"
    elif table.status == Status.PLAYING and waits.is_asked(table, user_id):
        return f"asked-{len(table.finished)}", f"The players in {title} have a question for you."
    elif table.is_running and unplayed:
        return "begun", f"Your game of {table.full_title} has begun."
    return "", ""
