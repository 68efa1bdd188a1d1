"""Who held each seat at each move, and each person's result, for the games already stored."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import migrations
from django.db.models import F
from django.utils import timezone


class Holder(NamedTuple):
    user_id: int | None
    deleted: int  # The tenure's id, which tells one deleted account from another.


class Span(NamedTuple):
    holder: Holder
    first: int
    end: int | None  # The first move that was no longer theirs.


BOT = Holder(None, 0)


def measure_tenures(apps: Any, _editor: Any) -> None:
    """From times to moves. A move's own note of who held the seat outranks the clock."""
    Table, Tenure = apps.get_model("games", "Table"), apps.get_model("games", "Tenure")
    changed = Tenure.objects.exclude(ended_at=None).values("seat__table")
    for table in Table.objects.filter(pk__in=changed):
        moves = list(_moves(apps, table).values_list("made_at", "user"))
        times = sorted(made_at for made_at, _ in moves)
        tenures = list(Tenure.objects.filter(seat__table=table).order_by("pk"))
        spells = Counter(tenure.user_id for tenure in tenures)
        ends: dict[int, int] = {}
        for tenure in tenures:
            own = [at for at, (_, user) in enumerate(moves) if user and user == tenure.user_id]
            own = own if spells[tenure.user_id] == 1 else []
            if tenure.seat_id in ends:
                first = min([bisect_left(times, tenure.began_at), *own[:1]])
                tenure.first_version = max(first, ends[tenure.seat_id])
            if tenure.ended_at and not (table.ended_at and table.ended_at <= tenure.ended_at):
                end = bisect_right(times, tenure.ended_at)
                tenure.end_version = max([end, tenure.first_version, *(at + 1 for at in own[-1:])])
            ends[tenure.seat_id] = tenure.end_version or 0
            tenure.save()


def write_results(apps: Any, _editor: Any) -> None:
    Table, GameResult = apps.get_model("games", "Table"), apps.get_model("games", "GameResult")
    finished = Table.objects.filter(status="finished").prefetch_related("rounds", "seats__tenures")
    for table in finished.iterator(chunk_size=200):
        GameResult.objects.bulk_create(GameResult(**row) for row in _results(apps, table))


def close_deserted_tables(apps: Any, _editor: Any) -> None:
    Table, Seat = apps.get_model("games", "Table"), apps.get_model("games", "Seat")
    seated, now = Seat.objects.exclude(user=None).values("table"), timezone.now()
    deserted = Table.objects.filter(status="playing").exclude(pk__in=seated)
    Seat.objects.filter(table__in=deserted).update(ended_at=now)
    apps.get_model("games", "Invitation").objects.filter(table__in=deserted).delete()
    deserted.update(
        status="closed",
        closed_reason="Everyone left this table.",
        ended_at=now,
        revision=F("revision") + 1,
        **dict.fromkeys(["turn", "deadline", "due_at"]),
        **dict.fromkeys(["code", "paused"], ""),
    )


def set_reminders(apps: Any, _editor: Any) -> None:
    announced = apps.get_model("games", "Table").objects.filter(pace=None, due_at=None)
    announced.filter(status="playing", paused="").update(due_at=F("turn_since") + timedelta(days=1))


def _moves(apps: Any, table: Any) -> Any:
    moves = apps.get_model("games", "Move").objects.filter(round__table=table)
    return moves.order_by("round__number", "number")


def _results(apps: Any, table: Any) -> Iterator[dict[str, Any]]:
    """One for each person who held a seat, and for a bot that made most of a seat's moves."""
    rounds, seats = list(table.rounds.all()), list(table.seats.all())
    last_moves = [*(played.first_version - 1 for played in rounds[1:]), table.version - 1]
    spans = [_spans(seat) for seat in seats]
    changed = any(span.first or span.end is not None for of_seat in spans for span in of_seat)
    movers = list(_moves(apps, table).values_list("seat", flat=True)) if changed else []
    best = {"castelino": min, "hand-and-foot": max}[table.game]
    sides = table.options.get("teams") or len(seats)
    totals = [sum(played.scores[side] for played in rounds) for side in range(sides)]

    for side in range(sides):
        for position in range(side, len(seats), sides):
            held = spans[position]
            last = held[-1].holder if held and held[-1].end is None else BOT
            own_moves = [move for move, mover in enumerate(movers) if mover == position]
            owner = _credited(held, own_moves) if own_moves else last
            for holder in dict.fromkeys([*(span.holder for span in held), owner]):
                scores = [
                    played.scores
                    for played, move in zip(rounds, last_moves, strict=True)
                    if _holder_at(held, move) == holder
                ]
                yield {
                    "table": table,
                    "user_id": holder.user_id,
                    "bot_name": seats[position].bot_name if holder == BOT else "",
                    "position": position,
                    "side": side,
                    "total": totals[side],
                    "credited": holder == owner,
                    "won": holder == owner and totals[side] == best(totals),
                    "left": holder not in (last, BOT),
                    "best_round": best((row[side] for row in scores), default=None),
                    "rounds_won": sum(row[side] == best(row) for row in scores),
                }


def _spans(seat: Any) -> list[Span]:
    return [
        Span(Holder(it.user_id, 0 if it.user_id else it.pk), it.first_version, it.end_version)
        for it in sorted(seat.tenures.all(), key=lambda tenure: tenure.pk)
    ]


def _holder_at(spans: list[Span], move: int) -> Holder:
    for span in spans:
        if span.first <= move and (span.end is None or move < span.end):
            return span.holder
    return BOT


def _credited(spans: list[Span], moves: list[int]) -> Holder:
    """Whoever held the seat for most of its moves; on a tie, the later holder."""
    held = {move: _holder_at(spans, move) for move in moves}
    counts, latest = Counter(held.values()), {holder: move for move, holder in held.items()}
    return max(counts, key=lambda holder: (counts[holder], latest[holder]))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_results_and_table_settings")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (measure_tenures, write_results, close_deserted_tables, set_reminders)
    ]
