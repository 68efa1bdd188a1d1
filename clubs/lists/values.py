"""Numbers and dates, as spreadsheets write them in different countries."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from fractions import Fraction

from dateutil import parser

from core.errors import Refused

LARGEST = 999_999
EARLIEST = date(1950, 1, 1)

_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}(?:(?P=mark)\d{3})*|\d{1,9})"
    r"(?:(?!(?P=mark))[.,](?P<part>\d{1,20}))?"
)
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d\d?) ?[./-] ?(\d\d?)(?![\d:])")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def number(cell: str) -> Fraction | None:
    """A mark before exactly three digits parts thousands. Brackets mean a negative number."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).lstrip("'+")
    signed = re.fullmatch(r"\((.+)\)|- ?(.+)|(.+)-", text)
    found = _NUMBER.fullmatch(signed[signed.lastindex or 0] if signed else text)
    if not found:
        return None
    digits = re.sub(r"\D", "", found["whole"])
    size = Fraction(f"{digits}.{found['part'] or 0}")
    return -size if signed else size


def whole(cell: str) -> int:
    found = number(cell)
    if found is None or found.denominator != 1 or abs(found) > LARGEST:
        raise Refused(f"“{cell}” is not a whole number of up to six digits.")
    return int(found)


def is_blank(cell: str) -> bool:
    """Whether a score's cell says that there was none."""
    return cell.lower() in ("", "-", "–", "—", "x", "n/a", "na", "out", "absent", "dnp")


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """Whether a column's dates are like 14/1/25. None if they do not settle it, and it matters."""
    pairs = [(int(it[1]), int(it[2])) for cell in cells if (it := _DAY_AND_MONTH.search(cell))]
    day_first, month_first = any(it > 12 for it, _ in pairs), any(it > 12 for _, it in pairs)
    if day_first != month_first or all(one == other for one, other in pairs):
        return day_first
    return None


def day(cell: str, *, day_first: bool, year: int) -> date:
    """`year` is for a date that names none."""
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", cell):  # A date that has lost its format.
        return _SPREADSHEET_EPOCH + timedelta(int(cell[:5]))
    pair = _DAY_AND_MONTH.search(cell)
    text = cell
    if pair and not re.search(r"[./-] ?\d", cell[pair.end() :][:3]):
        text = f"{pair[1]}/{pair[2]}/{year}"
    try:
        # A part that the cell lacks comes from the default, so two defaults show it up.
        one, other = (
            parser.parse(text, default=it, dayfirst=day_first and bool(pair), ignoretz=True).date()
            for it in (datetime(year, 1, 1), datetime(year, 3, 2))  # noqa: DTZ001
        )
    except (ValueError, ArithmeticError):
        raise Refused(f"“{cell}” cannot be read as a date. Write it like 14 Jan 2025.") from None
    if one != other or (pair and one.day != int(pair[1 if day_first else 2])):
        raise Refused(f"“{cell}” is not a date like the others. Write it like 14 Jan 2025.")
    return one


def yearless_runs(cells: Iterable[str], *, day_first: bool) -> list[list[str]]:
    """The dates that name no year, parted wherever a list may have crossed a New Year."""
    runs: list[list[str]] = []
    month = 0
    for cell in cells:
        try:
            one, other = (day(cell, day_first=day_first, year=it) for it in (2020, 2024))
        except Refused:
            continue
        if one != other:
            if not runs or abs(one.month - month) >= 6:
                runs.append([])
            runs[-1].append(cell)
            month = one.month
    return runs
