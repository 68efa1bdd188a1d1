"""How the value of one house rule is posted.

A rule's key carries `on` or `off`, a number, or numbers with commas between them. It may instead
carry `cells:3`, which says that the numbers are in the fields `<key>-1` to `<key>-3`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from games.forms.rules import NumbersField
from games.rules.game import Rule
from games.rules.house_rules import MOST_NUMBERS
from games.rules.interview import Cells
from games.rules.words import listed

_IN_CELLS = re.compile(rf"cells:([0-{MOST_NUMBERS}])")
_NUMBER = re.compile(r"-?\d{1,6}|\d{1,3}[,. ]\d{3}")


def as_posted(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Cells):
        return f"cells:{len(value.headings)}"
    if isinstance(value, list | tuple):
        return f"cells:{len(value)}" if value else ""
    return str(value)


def cell_names(key: str) -> list[str]:
    return [f"{key}-{number}" for number in range(1, MOST_NUMBERS + 1)]


def cells_in_use(posted: str | None) -> int | None:
    found = _IN_CELLS.fullmatch(posted or "")
    return int(found[1]) if found else None


def padded(values: Sequence[int], count: int) -> list[int]:
    """Extend a list of numbers by repeating its last."""
    return [*values, *[values[-1]] * count][:count]


class _Posted(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> Any:
        count = cells_in_use(data.get(name))
        if count is None:
            return data.get(name)
        return [data.get(cell, "") for cell in cell_names(name)[:count]]


class AnswerField(forms.Field):
    """It cleans to None if the rule was not posted at all."""

    widget = _Posted

    def __init__(self, rule: Rule) -> None:
        super().__init__(label=rule.label, required=False)
        self.rule = rule

    def clean(self, value: str | list[str] | None) -> Any:
        rule = self.rule
        if value is None:
            return None
        if rule.kind == "flag":
            return str(value).strip().lower() not in ("", "off", "false")
        if isinstance(value, list):
            return self._cells(value)
        if rule.may_be_off and not value.strip():
            return [] if rule.kind == "numbers" else 0
        if rule.kind == "numbers" or (rule.by_round and not _NUMBER.fullmatch(value.strip())):
            return NumbersField(rule).clean(value)
        number = _number(value)
        if number is None or not (number in rule.allowed or (number == 0 and rule.may_be_off)):
            off = " Or leave it empty." if rule.may_be_off else ""
            raise forms.ValidationError(f"Type {self._wanted()}.{off}")
        return number

    def _cells(self, typed: list[str]) -> list[int | None]:
        rule, numbers = self.rule, [_number(it) for it in typed]
        if rule.kind == "number" and not rule.by_round:
            raise forms.ValidationError(f"Type {self._wanted()}.")
        if any(it is None or it not in rule.allowed for it in numbers) or not (
            numbers or rule.may_be_off
        ):
            raise forms.ValidationError(f"Each box needs {self._wanted()}.")
        return numbers

    def _wanted(self) -> str:
        allowed = self.rule.allowed
        if isinstance(allowed, range):
            return f"a whole number from {allowed[0]} to {allowed[-1]}"
        return listed(allowed, "or")


def _number(typed: str) -> int | None:
    """Parse a number, with or without a thousands separator."""
    return int(re.sub(r"[^\d-]", "", typed)) if _NUMBER.fullmatch(typed.strip()) else None
