"""The score sheet: a column for each side, and a row for each finished round."""

from collections.abc import Sequence
from typing import Any

from games.models import Status
from games.presenters import chart, rematch_tally
from games.rules import standings
from games.rules.words import listed
from games.screens.results import names_of
from games.screens.screen import screen_of
from games.storage.snapshot import FinishedRound, Snapshot


def contents(snapshot: Snapshot, *, has_left: bool = False) -> dict[str, Any]:
    """The sheet's values.

    Someone who has left gets scores, but no links to cards or other games.
    """
    game, labels = snapshot.game, _labels(snapshot, snapshot.result_names)
    scores = [done.scores for done in snapshot.finished]
    running = [standings.totals(scores[: at + 1], len(labels)) for at in range(len(scores))]
    leaders = standings.winners(game, snapshot.totals) if scores else []
    first = snapshot.first_own_round
    return {
        "snapshot": snapshot,
        "carried": running[first - 1] if first else None,
        "sides": [
            {
                "name": label,
                "total": total,
                "leads": side in leaders,
                "to_go": max((snapshot.target or 0) - total, 0),
            }
            for side, (label, total) in enumerate(zip(labels, snapshot.totals, strict=True))
        ],
        "rounds": [
            {
                "number": done.number,
                "ending": screen_of(game.key, snapshot.glossary).ending(done.details, done.names),
                "cells": list(
                    zip(done.scores, totals, _held_by(snapshot, done, labels), strict=True)
                ),
                "workings": list(
                    zip(
                        _labels(snapshot, done.names),
                        done.details["lines"],
                        done.scores,
                        strict=True,
                    )
                ),
            }
            for done, totals in zip(snapshot.finished[first:], running[first:], strict=True)
        ],
        "rounds_in_all": snapshot.rounds_stated,
        "briefing": _briefing(snapshot),
        "is_over": snapshot.status == Status.FINISHED,
        "chart": chart.of_totals(running) if running else None,
        "tally": None if has_left else rematch_tally.tally(snapshot),
        "has_left": has_left,
    }


def _briefing(snapshot: Snapshot) -> Sequence[str]:
    if snapshot.status != Status.PLAYING:
        return ()
    screen = screen_of(snapshot.game.key, snapshot.glossary)
    return screen.briefing(snapshot.view(None), names_of(snapshot))


def _labels(snapshot: Snapshot, names: tuple[str, ...]) -> list[str]:
    return [listed([names[seat] for seat in side]) for side in snapshot.sides]


def _held_by(snapshot: Snapshot, done: FinishedRound, headings: list[str]) -> list[str]:
    """For each side, who played this round, where that is not who heads the column."""
    then = _labels(snapshot, done.names)
    return ["" if it == heading else it for it, heading in zip(then, headings, strict=True)]
