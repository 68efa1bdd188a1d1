"""Replaying what is stored, to see that every derived fact follows from the seeds and the moves.

A finding says where and what, and never names a card: the round may be live.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.db import transaction

from games.models import Round, RoundSecret, Status, Table
from games.rules import progress, shuffle, standings
from games.rules.game import IllegalMove, InvalidOptions, Json
from games.storage import reader, store


def findings(table_id: int) -> list[str]:
    """Audit one table.

    Safe during play: a table that changed meanwhile is reread under its lock.
    """
    stamp = store.stamp_of(table_id, lock=False)
    found = _findings(table_id)
    if found and store.stamp_of(table_id, lock=False) != stamp:
        with transaction.atomic():
            store.stamp_of(table_id, lock=True)
            return _findings(table_id)
    return found


def _findings(table_id: int) -> list[str]:
    try:
        return list(_check_table(Table.objects.get(pk=table_id)))
    except InvalidOptions as error:
        return [f"its house rules are not valid: {error}"]


def _check_table(table: Table) -> Iterator[str]:
    rounds, version = list(table.rounds.all()), 0
    if [played.number for played in rounds] != list(range(len(rounds))):
        yield "a round is missing"
    for played in rounds:
        moves = list(played.moves.values_list("number", "data"))
        for finding in _check_round(table, played, moves, version, last=played == rounds[-1]):
            yield f"round {played.number + 1}: {finding}"
        version += len(moves)
    for position in table.seats.filter(user=None, bot="").values_list("position", flat=True):
        yield f"seat {position + 1} has neither a player nor a bot"
    if version != table.version:
        yield f"it counts {table.version} moves, and {version} are stored"
    if table.status == Status.PLAYING and (not rounds or rounds[-1].ended_at):
        yield "it is in play, and has no round under way"
    if table.status == Status.FINISHED:
        yield from _check_standings(table, rounds)


def _check_round(
    table: Table, played: Round, moves: list[tuple[int, Json]], version: int, *, last: bool
) -> Iterator[str]:
    game = table.card_game
    secret = RoundSecret.objects.filter(round=played).first()
    if secret is None or shuffle.commitment(secret.seed) != played.commitment:
        yield "its seed does not match its commitment"
        return
    if played.first_version != version or [move[0] for move in moves] != list(range(len(moves))):
        yield "its moves are not numbered in one unbroken run"
    state = reader.dealt(table, number=played.number, seed=secret.seed)
    for number, move in moves:
        try:
            state = game.apply(state, move)
        except IllegalMove:
            yield f"move {number + 1} is illegal"
            return
    if secret.shape == game.state_shape and not _same(secret.state, game.dump_state(state)):
        yield "the stored state differs from the replayed one"
    turn = game.turn(state)
    if turn is None:
        if played.ended_at is None or played.scores != list(game.result(state).scores):
            yield "the stored scores differ from the replayed ones"
    elif played.ended_at or not last:
        yield "it is stored as over, and its moves do not end it"
    elif table.status == Status.PLAYING and table.turn != turn:
        yield "the stored turn differs from the replayed one"


def _check_standings(table: Table, rounds: list[Round]) -> Iterator[str]:
    game = table.card_game
    options = game.load_options(table.options)
    scores = [played.scores for played in rounds if played.scores]
    sides = game.sides(options, table.size)
    totals = standings.totals(scores, len(sides))
    most = game.rounds(options) if table.last_round is None else table.last_round + 1
    if len(scores) != most and not progress.target_reached(game, options, totals):
        yield "it is finished, and not every round was played"
        return
    if table.is_solo:
        if table.results.exists():
            yield f"it is a {table.purpose} table, and has results"
        return
    winners = standings.winners(game, totals)
    expected = {
        (seat, totals[side], side in winners) for side, seats in enumerate(sides) for seat in seats
    }
    if set(table.seats.values_list("position", "total", "won")) != expected:
        yield "the final standings differ from the rounds' scores"
    if set(table.results.filter(credited=True).values_list("position", "total", "won")) != expected:
        yield "the players' results differ from the rounds' scores"


def _same(stored: str, replayed: Any) -> bool:
    try:
        return bool(json.loads(stored) == json.loads(json.dumps(replayed)))
    except ValueError:
        return False
