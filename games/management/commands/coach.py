"""`kitchen-table coach FILE --seat N`: one seat's costliest decisions in a record."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.catalogue import has_coach
from games.coach.review import review_round
from games.coach.verdicts import Review
from games.management.record_files import (
    LONGEST_NAME,
    BadFile,
    replayed,
    show,
    until_the_reader_goes,
)
from games.rules import standings
from games.rules.records import Outcome, Record
from games.rules.words import counted


class Command(BaseCommand):
    help = "Print one seat's costliest decisions in a game record. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a game record")
        parser.add_argument("--seat", type=int, required=True, metavar="N", help="counting from 0")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each mistake")

    def handle(self, *args: Any, **options: Any) -> None:
        file, seat = options["file"], options["seat"]
        with until_the_reader_goes():
            try:
                record, outcome = replayed(Path(file))
            except BadFile as fault:
                lines = [json.dumps(fault.verdict)] if options["json"] else [file, str(fault), ""]
                show(self.stdout, lines)
                raise SystemExit(1) from None
            _check(record, seat)
            reviews = list(_reviews(record, outcome, seat))
            told = (
                _for_a_program(reviews) if options["json"] else _for_a_person(record, seat, reviews)
            )
            show(self.stdout, list(told))


def _check(record: Record, seat: int) -> None:
    if not 0 <= seat < len(record.names):
        last = len(record.names) - 1
        raise CommandError(f"This record has no seat {seat}. Its seats are 0 to {last}.")
    if not has_coach(record.game):
        raise CommandError(f"There is no coach for {record.game.name}.")


def _reviews(record: Record, outcome: Outcome, seat: int) -> Iterator[Review]:
    """The reviews of the record's finished rounds."""
    for number in range(len(outcome.scores)):
        yield review_round(
            record.game,
            record.options,
            seats=len(record.names),
            number=number,
            first=record.first,
            seed=record.rounds[number].seed,
            totals=standings.totals(outcome.scores[:number], len(outcome.totals)),
            moves=record.rounds[number].moves,
            seat=seat,
        )


def _for_a_program(reviews: list[Review]) -> Iterator[str]:
    found = [(number, it) for number, review in enumerate(reviews) for it in review.mistakes]
    for number, it in sorted(found, key=lambda pair: -pair[1].cost):
        place = {"round": number, "move": it.move}
        yield json.dumps({**place, "better": it.better, "cost": it.cost, "why": it.why})


def _for_a_person(record: Record, seat: int, reviews: list[Review]) -> Iterator[str]:
    yield f"{record.game.name}: {record.names[seat][:LONGEST_NAME]}, in seat {seat}"
    yield "Rounds and moves count from 0." if reviews else "No round of this game is finished."
    for number, review in enumerate(reviews):
        yield from ("", f"Round {number}")
        for it in review.mistakes:
            yield f"  Move {it.move} cost about {counted(it.cost, 'point')}. {it.why}"
        if not review.mistakes:
            yield "  The coach found no mistake worth mentioning."
        if right := review.right:
            yield f"  Move {right.move} gained about {counted(right.gain, 'point')}. {right.why}"
