"""`manage.py replay FILE...`: check records move by move, and score them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.management.record_files import (
    LONGEST_NAME,
    BadFile,
    replayed,
    show,
    until_the_reader_goes,
)
from games.rules.game import Json
from games.rules.records import Outcome, Record
from games.rules.words import listed


class Command(BaseCommand):
    help = "Replay game records and print their scores. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        all_ok = True
        with until_the_reader_goes():
            for file in options["files"]:
                verdict, sheet = _judge(Path(file))
                all_ok &= verdict["ok"]
                show(self.stdout, [json.dumps(verdict)] if options["json"] else [file, *sheet, ""])
        if not all_ok:
            raise SystemExit(1)


def _judge(path: Path) -> tuple[Json, list[str]]:
    """Check a record, and return the verdict both as JSON and as text."""
    try:
        record, outcome = replayed(path)
    except BadFile as fault:
        return fault.verdict, [str(fault)]
    return {"ok": True, **asdict(outcome)}, list(_score_sheet(record, outcome))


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
