"""A whole game as one JSON file: writing it, reading it and replaying it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from games.catalogue import GAMES
from games.rules import house_rules, progress, shuffle, standings
from games.rules.game import AnyGame, IllegalMove, InvalidOptions, Json
from games.rules.words import counted, listed

FORMAT = 1
MOST_BYTES = 5_000_000
MOST_DIGITS = 100
LAST_ROUNDS = range(20)


class InvalidRecord(Exception):
    """Something that is not a record. Its text says what is wrong, and where."""


class IllegalRecordedMove(Exception):
    """A record with a move that the rules refuse. Its text is the refusal."""

    def __init__(self, reason: str, *, round_number: int, move_number: int) -> None:
        super().__init__(reason)
        self.round_number = round_number
        self.move_number = move_number


@dataclass(frozen=True)
class Round:
    seed: str
    moves: Sequence[object]


@dataclass(frozen=True)
class Record:
    game: AnyGame
    options: Any
    names: Sequence[str]
    first: int
    rounds: Sequence[Round]
    last_round: int | None = None  # The players agreed to stop after it.

    @property
    def rounds_in_all(self) -> int:
        most = self.game.rounds(self.options)
        return most if self.last_round is None else min(most, self.last_round + 1)


@dataclass(frozen=True)
class Outcome:
    """By side, with a row of scores for each finished round."""

    finished: bool
    scores: list[list[int]]
    totals: list[int]
    winners: list[int]


def build(
    game: AnyGame,
    options: Any,
    names: Sequence[str],
    first: int,
    rounds: Iterable[tuple[str, Iterable[Json]]],
    last_round: int | None = None,
) -> Json:
    """Build a record. Pass only finished rounds: a seed reveals every card of its round."""
    return {
        "format": FORMAT,
        "game": game.key,
        "options": house_rules.recorded(game, options),
        "seats": list(names),
        "first": first,
        **({} if last_round is None else {"last_round": last_round}),
        "rounds": [
            {"seed": seed, "commitment": shuffle.commitment(seed), "moves": list(moves)}
            for seed, moves in rounds
        ],
    }


def read(content: bytes) -> Record:
    """UTF-8 or UTF-16, with or without a byte-order mark. Raises InvalidRecord."""
    if len(content) > MOST_BYTES:
        raise InvalidRecord(f"The file is over {MOST_BYTES:,} bytes, too large for a record.")
    try:
        raw = json.loads(content, parse_int=_integer, parse_constant=_no_constant)
    except UnicodeDecodeError:
        raise InvalidRecord("The file is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidRecord(f"The file is not JSON: {error.msg} ({where}).") from None
    except RecursionError:
        raise InvalidRecord("The file is nested too deeply to be a record.") from None
    return load(raw)


def load(raw: object) -> Record:
    """Checks all that can be checked without playing a move. Raises InvalidRecord."""
    if not isinstance(raw, dict):
        raise InvalidRecord("A record must be a JSON object.")
    if type(raw.get("format")) is not int or raw["format"] != FORMAT:
        raise InvalidRecord(f'"format" must be {FORMAT}.')
    if not isinstance(raw.get("game"), str) or raw["game"] not in GAMES:
        raise InvalidRecord(f'"game" must be {listed(list(GAMES), "or")}.')
    game, names, first = GAMES[raw["game"]], raw.get("seats"), raw.get("first")
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InvalidRecord('"seats" must be a list of names.')
    options = _options(game, raw.get("options", {}), len(names))
    if type(first) is not int or not 0 <= first < len(names):
        raise InvalidRecord(f'"first" must be a seat, from 0 to {len(names) - 1}.')
    last = raw.get("last_round")
    if "last_round" in raw and (type(last) is not int or last not in LAST_ROUNDS):
        raise InvalidRecord(f'"last_round" must be a round, from 0 to {LAST_ROUNDS[-1]}.')
    record = Record(game, options, names, first, (), last)
    return replace(record, rounds=_rounds(raw.get("rounds"), record.rounds_in_all))


def replay(record: Record) -> Outcome:
    """Raises IllegalRecordedMove or InvalidRecord, for the first fault in playing order."""
    game, options = record.game, record.options
    scores: list[list[int]] = []
    totals = [0] * len(game.sides(options, len(record.names)))
    for number in range(len(record.rounds)):
        if progress.target_reached(game, options, totals):
            raise InvalidRecord(f"Round {number - 1} ended the game, yet another follows it.")
        state = _play_round(record, number, totals)
        if game.turn(state) is None:
            scores.append(list(game.result(state).scores))
            totals = standings.totals(scores, len(totals))
        elif number + 1 < len(record.rounds):
            raise InvalidRecord(f"Round {number} is unfinished, yet another follows it.")
    finished = len(scores) == record.rounds_in_all or progress.target_reached(game, options, totals)
    return Outcome(finished, scores, totals, standings.winners(game, totals) if finished else [])


def _play_round(record: Record, number: int, totals: Sequence[int]) -> object:
    game, seats, played = record.game, len(record.names), record.rounds[number]
    state = progress.deal(
        game,
        record.options,
        seats=seats,
        number=number,
        first=record.first,
        seed=played.seed,
        totals=totals,
    )
    for place, move in enumerate(played.moves):
        try:
            state = game.apply(state, move)
        except IllegalMove as refusal:
            reason = str(refusal)
            raise IllegalRecordedMove(reason, round_number=number, move_number=place) from None
    return state


def _options(game: AnyGame, raw: object, seats: int) -> object:
    try:
        options = game.load_options(raw)
        game.check_seats(options, seats)
    except InvalidOptions as error:
        raise InvalidRecord(f'Check "options" and "seats". {error}') from None
    return options


def _rounds(raw: object, most: int) -> list[Round]:
    if not isinstance(raw, list):
        raise InvalidRecord('"rounds" must be a list.')
    if len(raw) > most:
        raise InvalidRecord(f'"rounds" has {len(raw)}, and this game is {counted(most, "round")}.')
    return [_round(played, number) for number, played in enumerate(raw)]


def _round(raw: object, number: int) -> Round:
    if not isinstance(raw, dict):
        raise InvalidRecord(f"Round {number} must be an object.")
    if not shuffle.is_seed(raw.get("seed")):
        raise InvalidRecord(f'The "seed" of round {number} must be 64 lower-case hex digits.')
    if "commitment" in raw and raw["commitment"] != shuffle.commitment(raw["seed"]):
        raise InvalidRecord(f'The "commitment" of round {number} does not match its seed.')
    if not isinstance(raw.get("moves"), list):
        raise InvalidRecord(f'The "moves" of round {number} must be a list.')
    return Round(raw["seed"], raw["moves"])


def _integer(digits: str) -> int | float:
    """Parse an integer. A huge one is only approximated: it is slow to convert, and never valid."""
    return int(digits) if len(digits) <= MOST_DIGITS else float(digits)


def _no_constant(name: str) -> NoReturn:
    raise InvalidRecord(f"The file is not JSON: it holds {name}.")
