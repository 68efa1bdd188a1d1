"""The one writer of a table's turn state, moves, rounds and results.

An ordinary move is plain SQL: building its statements costs the ORM more than the database takes
to run them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import ujson
from django.db import connection

from games.models import GameResult, Invitation, LapsedInvitation, Round, RoundSecret, Seat, Status
from games.rules import shuffle
from games.rules.game import AnyGame, Json, Result
from games.storage import holders, reader
from games.storage.snapshot import Deal, Entry, Snapshot, Stored
from games.storage.turn_state import Step

_INSERT_MOVE = (
    "INSERT INTO games_move (round_id, number, seat, data, event, user_id, bot, made_at)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
)
_SAVE_STATE = "UPDATE games_roundsecret SET state = %s, shape = %s WHERE round_id = %s"
# What a step may change. A snapshot and a table's row have the same names for them.
_COLUMNS = (
    *("version", "revision", "status", "code", "host_id", "last_round"),
    *("turn", "turn_since", "deadline", "time_left", "out_of_time", "paused"),
)

Statement = tuple[str, tuple[Any, ...]]


def to_json(o: object) -> str:
    return ujson.dumps(o, escape_forward_slashes=False)


@dataclass(frozen=True, slots=True)
class Made:
    """A move, and the state in which it left its round."""

    entry: Entry
    move: Json
    bot: str
    state: Any


@dataclass(frozen=True, slots=True)
class Change:
    """The difference between the stored table and the one to be written."""

    before: Snapshot
    step: Step
    now: datetime
    state: Any
    made: Made | None = None
    seed: str = ""  # The seed of a round that the move dealt.


def save(change: Change) -> Stored:
    before, after = change.before, change.step.snapshot
    row = {
        name: value for name in _COLUMNS if (value := getattr(after, name)) != getattr(before, name)
    }
    if not change.step.keeps_due_work:
        row["due_at"] = change.step.due_at
    if change.made:
        row["moved_at"] = change.now
    if is_ending := after.status == Status.FINISHED != before.status:
        row["ended_at"] = change.now
    _execute([*_for_move(before, change.made, change.now), *_for_row(after.id, row)])
    if after.players is not before.players:
        _save_players(before, after)
    if len(after.finished) > len(before.finished):
        _save_scores(before, after, change.now)
    if change.seed:
        deal = save_deal(
            after.id, after.game, len(after.finished), after.version, change.seed, change.state
        )
        after = replace(after, deal=deal)
    if is_ending:
        save_ending(after.id, change.now)
        after = after if after.is_solo else _save_results(after)
    return Stored(after.token, after, change.state)


def save_deal(
    table_id: int, game: AnyGame, number: int, version: int, seed: str, state: Any
) -> Deal:
    commitment = shuffle.commitment(seed)
    dealt = Round.objects.create(
        table_id=table_id, number=number, commitment=commitment, first_version=version
    )
    RoundSecret.objects.create(
        round=dealt, seed=seed, state=to_json(game.dump_state(state)), shape=game.state_shape
    )
    return Deal(dealt.pk, number, commitment, version)


def save_ending(table_id: int, now: datetime) -> None:
    Seat.objects.filter(table=table_id).update(ended_at=now)
    lapse_invitations(table_id)


def lapse_invitations(table_id: int) -> None:
    unanswered = Invitation.objects.filter(table=table_id)
    lapsed = [LapsedInvitation(table_id=table_id, user_id=it.user_id) for it in unanswered]
    if lapsed:
        LapsedInvitation.objects.bulk_create(lapsed, ignore_conflicts=True)
        unanswered.delete()


def _for_row(table_id: int, row: dict[str, Any]) -> Iterator[Statement]:
    if row:
        columns = ", ".join([f"{name} = %s" for name in row])
        yield f"UPDATE games_table SET {columns} WHERE id = %s", (*row.values(), table_id)


def _for_move(before: Snapshot, made: Made | None, now: datetime) -> Iterator[Statement]:
    if made:
        assert before.deal
        game, deal, seat = before.game, before.deal, made.entry.seat
        number, user_id = before.version - deal.first_version, before.players[seat].user_id
        move, event = to_json(made.move), to_json(made.entry.event)
        yield _INSERT_MOVE, (deal.id, number, seat, move, event, user_id, made.bot, now)
        yield _SAVE_STATE, (to_json(game.dump_state(made.state)), game.state_shape, deal.id)


def _execute(statements: list[Statement]) -> None:
    if len(statements) > 1 and connection.vendor == "postgresql":
        statements = [_as_one(statements)]
    when = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, [when(it) if type(it) is datetime else it for it in values])


def _as_one(statements: list[Statement]) -> Statement:
    """Combine the writes to save round trips. Each is to a different table, so order is free."""
    *first, last = [sql for sql, _ in statements]
    parts = ", ".join([f"part{number} AS ({sql})" for number, sql in enumerate(first)])
    return f"WITH {parts} {last}", tuple([it for _, values in statements for it in values])


def _save_players(before: Snapshot, after: Snapshot) -> None:
    for was, now in zip(before.players, after.players, strict=True):
        if was != now:
            Seat.objects.filter(pk=now.seat_id).update(bot=now.bot, timeouts=now.timeouts)


def _save_scores(before: Snapshot, after: Snapshot, now: datetime) -> None:
    assert before.deal
    done = after.finished[-1]
    Round.objects.filter(pk=before.deal.id).update(
        ended_at=now, scores=list(done.scores), details=done.details
    )


def _save_results(snapshot: Snapshot) -> Snapshot:
    rounds = [(done.last_move, Result(done.scores, done.details)) for done in snapshot.finished]
    movers = reader.movers(snapshot)
    shares = list(holders.shares(snapshot.game, snapshot.sides, snapshot.holders, movers, rounds))
    GameResult.objects.bulk_create(GameResult(table_id=snapshot.id, **it.as_row()) for it in shares)
    credited = sorted((it for it in shares if it.credited), key=lambda it: it.position)
    for share, player in zip(credited, snapshot.players, strict=True):
        Seat.objects.filter(pk=player.seat_id).update(total=share.total, won=share.won)
    return replace(snapshot, credited=tuple(share.holder.name for share in credited))
