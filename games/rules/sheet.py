"""A set of rules on one page, for a table with real cards."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    """A table on the sheet. The first cell of each row is its heading."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Part:
    title: str
    lines: Sequence[str] = ()
    grids: Sequence[Grid] = ()


def part(title: str, *lines: str | bool | int, grids: Sequence[Grid] = ()) -> Part:
    """A section of the sheet. Write an optional line as `condition and "The line."`."""
    return Part(title, [line for line in lines if line and isinstance(line, str)], grids)
