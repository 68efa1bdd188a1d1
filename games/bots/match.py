"""A whole game between bots, with no database."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.bots.levels import decide
from games.rules import progress, records, standings
from games.rules.game import AnyGame, Json

Timings = list[tuple[int, float]]  # For each decision, the seat and its seconds of processor time.


@dataclass(frozen=True)
class Match:
    record: Json
    totals: list[int]  # By side.
    winners: list[int]
    thinking: Timings
    enders: Sequence[int | None] = ()  # The seat that ended each round, if any did.


def play_game(
    game: AnyGame, options: Any, levels: Sequence[str], *, seed: int | str, first: int = 0
) -> Match:
    """The same arguments always give the same game."""
    # Two streams, so that a bot's randomness says nothing of the deal.
    dealer, rng = Random(f"deal:{seed}"), Random(f"bots:{seed}")
    seats = len(levels)
    rounds: list[tuple[str, list[Json]]] = []
    totals = [0] * len(game.sides(options, seats))
    thinking: Timings = []
    enders: list[int | None] = []
    for number in range(game.rounds(options)):
        round_seed = dealer.randbytes(32).hex()
        state = progress.deal(
            game, options, seats=seats, number=number, first=first, seed=round_seed, totals=totals
        )
        state, moves = _play_round(game, state, levels, rng, totals, thinking)
        rounds.append((round_seed, moves))
        result = game.result(state)
        enders.append(result.details.get("seat"))
        totals = standings.totals([totals, result.scores], len(totals))
        if progress.target_reached(game, options, totals):
            break
    names = [f"Seat {seat + 1} ({level})" for seat, level in enumerate(levels)]
    record = records.build(game, options, names, first, rounds)
    return Match(record, totals, standings.winners(game, totals), thinking, enders)


def _play_round(
    game: AnyGame,
    state: object,
    levels: Sequence[str],
    rng: Random,
    totals: list[int],
    thinking: Timings,
) -> tuple[object, list[Json]]:
    moves: list[Json] = []
    events: list[Json] = []
    before = game.view(state, None)
    while (seat := game.turn(state)) is not None:
        view, started = game.view(state, seat), time.process_time()
        move = decide(game, levels[seat], view, events, rng, totals).move
        thinking.append((seat, time.process_time() - started))
        state = game.apply(state, move)
        after = game.view(state, None)
        moves.append(move)
        events.append(game.event(before, move, after))
        before = after
    return state, moves
