"""Rows from a spreadsheet, with or without its top row."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from clubs.roster import names
from clubs.roster.entry import Entry, Verdict
from core import person_names

_NAME = re.compile(
    r"(?:(?:full|your|member|player)(?:'?s)? )?names?|members?|players?|attendees?|person|who"
)
_NUMBERED = re.compile(r"(?:player|partner|name) ?#?\d")
_FIRST = re.compile(r"(?:first|given|fore|christian) ?name|first")
_LAST = re.compile(r"(?:last|family|sur) ?name|last")


@dataclass(frozen=True)
class Heading:
    separator: str  # Empty where there is one column.
    people: list[list[int]]  # For each person in a row, the columns that make their name.

    def read(self, line: str) -> list[Entry]:
        row = cells(line, self.separator)
        found = (" ".join(row[at] for at in its if at < len(row)) for its in self.people)
        return [Entry(name) for it in found if (name := names.bare(it))]


def heading(line: str) -> Heading | None:
    separator = next((it for it in "\t|;," if it in line), "")
    row = cells(line, separator or "\t")
    labels = [person_names.key(it).strip(":*").replace("_", " ") for it in row]

    def where(column: re.Pattern[str]) -> list[int]:
        return [at for at, label in enumerate(labels) if column.fullmatch(label)]

    if one := (where(_FIRST) or where(_NAME))[:1] + where(_LAST)[:1]:
        return Heading(separator, [one])
    several = where(_NUMBERED)
    return Heading(separator, [[at] for at in several]) if len(several) > 1 else None


def cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [person_names.clean(it) for it in row]


def words_in(row: Sequence[str]) -> list[str]:
    return [name for cell in row if (name := names.bare(cell))]


def has_surnames(rows: Sequence[Sequence[str]]) -> bool:
    """Guess, with no heading, that surnames have a column: most rows start with a single word."""
    return 2 * sum(len(row) > 1 and " " not in row[0] for row in rows) > len(rows)


def unheaded(row: Sequence[str], *, surnames: bool) -> list[Entry]:
    """Read a row with no heading.

    Other cells like full names are offered too: one may be a town.
    """
    used = 2 if surnames or (row and " " not in row[0]) else 1
    others = [it for it in row[used:] if " " in it and it.istitle()]
    rest = ", ".join(it for it in row[used:] if it not in others)
    first = Entry(" ".join(row[:used]), note=f"Not read: {rest}" if rest else "")
    offered = (Entry(it, Verdict.DOUBTFUL, "From another column.") for it in others)
    return [first, *offered] if row else []
