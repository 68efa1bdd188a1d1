"""The form for a round. It is drawn once, and its script fills it in for each round."""

from itertools import groupby
from typing import Any

from games.rules.counter import Box
from scorepad.forms.entry import NOBODY, field_name
from scorepad.models import Entry
from scorepad.scores import Scores


def values(scores: Scores) -> dict[str, Any]:
    ways = scores.counter.ways(scores.sitting())
    # A box that several ways have is drawn once, so that it keeps its number when the way changes.
    boxes: list[Box] = []
    for way in ways:
        for at, box in enumerate(way.boxes):
            if box not in boxes:
                boxes.insert(boxes.index(way.boxes[at - 1]) + 1 if at else len(boxes), box)

    def ways_with(some: list[Box]) -> str:
        return " ".join(way.key for way in ways if any(box in way.boxes for box in some))

    def groups(side: int) -> list[dict[str, Any]]:
        grouped = [(label, list(some)) for label, some in groupby(boxes, lambda it: it.group)]
        return [
            {
                "label": label,
                "ways": ways_with(some),
                "boxes": [(box, field_name(side, box.key), ways_with([box])) for box in some],
            }
            for label, some in grouped
        ]

    return {
        "ways": ways,
        "ways_with_ending": " ".join(way.key for way in ways if way.asks_ending),
        "names": scores.names,
        "nobody": NOBODY,
        "sides": [(names, groups(side)) for side, names in enumerate(scores.side_names)],
    }


def stored(scores: Scores) -> list[dict[str, Any]]:
    """For each round on the pad, its key and what its form held."""
    return [{"key": entry.key, "fields": _fields(entry)} for entry in scores.rounds]


def _fields(entry: Entry) -> dict[str, str]:
    ended_by = NOBODY if entry.ended_by is None else str(entry.ended_by)
    return {"way": entry.way, "ended_by": ended_by} | {
        field_name(side, key): str(number)
        for side, counts in enumerate(entry.counts)
        for key, number in counts.items()
    }
