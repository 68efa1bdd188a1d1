"""`manage.py replay FILE...`: check records move by move, and score them."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.rules import records
from games.rules.game import Json
from games.rules.records import IllegalRecordedMove, InvalidRecord, Outcome, Record
from games.rules.words import listed

LONGEST_NAME = 40


class Command(BaseCommand):
    help = "Replay game records and print their scores. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        all_ok = True
        try:
            for file in options["files"]:
                verdict, sheet = _judge(Path(file))
                all_ok &= verdict["ok"]
                self._print([json.dumps(verdict)] if options["json"] else [file, *sheet, ""])
        except BrokenPipeError:
            # The reader has gone, as `head` does. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            all_ok = False
        if not all_ok:
            raise SystemExit(1)

    def _print(self, lines: Sequence[str]) -> None:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        for line in lines:
            self.stdout.write(_printable(line).encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def _judge(path: Path) -> tuple[Json, list[str]]:
    """The same verdict twice: for a program, and for a person."""
    try:
        record = records.read(_content(path))
        outcome = records.replay(record)
    except InvalidRecord as fault:
        return {"ok": False, "reason": str(fault)}, [f"Not a valid record. {fault}"]
    except IllegalRecordedMove as fault:
        place = {"round": fault.round_number, "move": fault.move_number}
        where = f"round {fault.round_number}, move {fault.move_number} (both count from 0)"
        return {"ok": False, **place, "reason": str(fault)}, [f"Illegal move in {where}. {fault}"]
    return {"ok": True, **asdict(outcome)}, list(_score_sheet(record, outcome))


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(records.MOST_BYTES + 1)
    except OSError as error:
        raise InvalidRecord(f"The file cannot be read: {error.strerror}.") from None


def _score_sheet(record: Record, outcome: Outcome) -> Iterator[str]:
    sides = [
        " & ".join(record.names[seat][:LONGEST_NAME] for seat in side)
        for side in record.game.sides(record.options, len(record.names))
    ]
    rows: list[Sequence[object]] = [
        ["", *sides],
        *([f"Round {number}", *row] for number, row in enumerate(outcome.scores, start=1)),
        ["Total", *outcome.totals],
    ]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    yield record.game.name
    for row in rows:
        yield "  ".join(str(cell).rjust(width) for cell, width in zip(row, widths, strict=True))
    if outcome.finished:
        yield f"Won by {listed([sides[side] for side in outcome.winners])}."
    else:
        yield "Every move is legal. The game is not finished."


def _printable(text: str) -> str:
    """A name from a file must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
