"""Going down a pasted list, and choosing how each line is to be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from clubs.roster import columns, names, prose
from clubs.roster.entry import Entry, Verdict
from core import person_names

LONGEST_LINE = 10_000
MOST_TITLE_LINES = 4
SAMPLED_LINES = 50

_QUOTING = re.compile(r"^[> ]+")
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] ?[^\W\d])")
_STREET = re.compile(r"\d+ \w+ \w")
_AND = re.compile(r"(?:^| )(?:and|&) ")
_REMARK = re.compile(r" [-–—] ")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|md|phd)\.?", re.IGNORECASE)
_ONE_PERSON = "Read as one person. Two need a line each."


@dataclass(frozen=True)
class Habits:
    """Conventions of the whole list, which help to read an ambiguous line."""

    title_lines: int
    surname_column: bool
    surname_first: bool
    is_one_row: bool


def entries(text: str) -> Iterator[Entry]:
    lines = [_QUOTING.sub("", it) for it in text.splitlines()]
    written = (it for it in lines if len(it) <= LONGEST_LINE and it.strip())
    habits = _habits(list(islice(written, SAMPLED_LINES)))
    heading: columns.Heading | None = None
    count, signed, has_begun = 0, None, False
    for line in lines:
        if not (shown := person_names.clean(line[:LONGEST_LINE])):
            signed = None if signed else signed  # A signature ends with its paragraph.
            continue
        count += 1
        if len(line) > LONGEST_LINE:
            yield Entry(shown, Verdict.UNFIT, "This line is too long. Put each name on its own.")
        elif prose.MAIL_HEADER.match(shown):
            yield Entry(shown, Verdict.UNFIT, "Not part of the list.")
        elif prose.SIGN_OFF.fullmatch(shown):
            signed = 0 if has_begun else None
            yield Entry(shown, Verdict.UNFIT, "The end of a mail.")
        elif found_heading := columns.heading(line):
            heading, signed = found_heading, None
            yield Entry(shown, Verdict.UNFIT, "The heading of a column.")
        elif signed is not None:
            signed += 1
            yield Entry(shown, Verdict.DOUBTFUL, "This looks like a signature.")
        elif count <= habits.title_lines and prose.unlabelled(line) == line:
            yield Entry(shown, Verdict.DOUBTFUL, "This looks like a heading.")
        else:
            found = _read(line, heading, habits, at_the_top=not has_begun)
            has_begun = has_begun or any(it.verdict == Verdict.NEW for it in found)
            yield from found or [Entry(shown, Verdict.UNFIT, "There is no name in this line.")]


def _habits(lines: list[str]) -> Habits:
    rows = [row for line in lines if (row := _row(line)) is not None]
    pairs = [it.split(",") for it in lines if it.count(",") == 1]
    short = sum(any(" " not in part.strip() for part in pair) for pair in pairs)
    return Habits(
        title_lines=_title_lines(lines),
        surname_column=columns.has_surnames(rows),
        surname_first=2 * short > len(lines),
        is_one_row=len(lines) == 1,
    )


def _title_lines(lines: list[str]) -> int:
    """The title lines above a spreadsheet's header, or above a list numbered from one."""
    for at, line in enumerate(lines[: MOST_TITLE_LINES + 1]):
        heading = columns.heading(line)
        if (heading and heading.separator) or re.match(r"\s*[(#]?1[.)]", line):
            return at
        if heading or names.NUMBERING.match(line):
            break
    return 0


def _read(
    line: str, heading: columns.Heading | None, habits: Habits, *, at_the_top: bool
) -> list[Entry]:
    if heading and heading.separator and heading.separator in line:
        return [_doubted(it) for it in heading.read(line)]
    if (row := _row(line)) is not None:
        if habits.is_one_row and len(row) > 2 and len(row) == len(line.strip().split("\t")):
            return _several(row)
        return [_doubted(it) for it in columns.unheaded(row, surnames=habits.surname_column)]
    listed = prose.unlabelled(line)
    shown, *remarks = _REMARK.split(names.unnumbered(person_names.clean(listed)))
    is_item = listed != line or bool(names.NUMBERING.match(line))
    if why := prose.doubt(shown, at_the_top=at_the_top and not is_item):
        return [Entry(shown if is_item else person_names.clean(line), Verdict.DOUBTFUL, why)]
    unread = ", ".join(columns.words_in(remarks))
    if not unread or re.search("[,;]", shown):
        return _in_line(listed, habits)
    return [replace(it, note=f"Not read: {unread}") for it in _in_line(shown, habits)]


def _doubted(entry: Entry) -> Entry:
    why = prose.doubt(entry.text, at_the_top=False)
    return Entry(entry.text, Verdict.DOUBTFUL, why) if why else entry


def _row(line: str) -> list[str] | None:
    """The name cells of a spreadsheet row. Commas make a row only with data or a street in it."""
    if separator := next((it for it in "\t|" if it in line.strip()), ""):
        return columns.words_in(line.removeprefix("o\t").split(separator))
    row = [it for it in columns.cells(line, ";" if ";" in line else ",") if it]
    words = columns.words_in(row)
    has_data = len(row) > len(words) or any(_STREET.match(it) for it in row[1:])
    return words if words and has_data and len(names.ADDRESS.findall(line)) < 2 else None


def _in_line(line: str, habits: Habits) -> list[Entry]:
    spaced = columns.words_in(re.split(r" {3,}", line))
    if len(spaced) > 1 and all(" " in it and "," not in it for it in spaced):
        return _several(spaced)
    line = person_names.clean(line)
    if names.NUMBERING.match(line) and len(numbered := _NEXT_NUMBER.split(line)) > 1:
        return _several([it.rstrip(",;") for it in numbered])
    parts = [it for it in columns.cells(line, ";" if ";" in line else ",") if it]
    if len(parts) < 2:
        return [
            Entry(it, note=_ONE_PERSON if _AND.search(it) else "") for it in columns.words_in(parts)
        ]
    parts[-1:] = [it for it in _AND.split(parts[-1]) if it]
    if len(parts) == 2 and ";" not in line and len(names.ADDRESS.findall(line)) < 2:
        both = columns.words_in(parts)
        if _SUFFIX.fullmatch(parts[1]):
            return [Entry(", ".join(both))]
        if habits.surname_first or not all(" " in it for it in both):
            return [Entry(", ".join(both), note=_ONE_PERSON)]
    return _several(parts)


def _several(parts: list[str]) -> list[Entry]:
    return [
        Entry(name, note="One of several names on a line.")
        if (name := names.bare(it))
        else Entry(it, Verdict.UNFIT, "There is no name in this.")
        for it in parts
    ]
