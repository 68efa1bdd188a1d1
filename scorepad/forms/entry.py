"""Reading the boxes of a round, as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict

from games.rules.counter import Box, Counted
from scorepad.models import LONGEST_KEY
from scorepad.scores import Scores

NOBODY = "nobody"
LONGEST_SUM = 200
KEY = rf"[\w-]{{1,{LONGEST_KEY}}}"
MOST_REPLACED = 50

_DASHES = str.maketrans("−–—", "---")
_THOUSANDS = re.compile(r"(?<![\d,.' ])(\d{1,3})([,.' ])(\d{3})(?![\d,.' ])")
_SUM = re.compile(r"[+-]?\d+([+-]\d+)*")


def field_name(side: int, key: str) -> str:
    return f"{side}-{key}"


class BoxField(forms.CharField):
    """A whole number, or a sum of them such as `120 + 85`."""

    def __init__(self, box: Box) -> None:
        self.box = box
        messages = {"required": "Type a number.", "max_length": "That is too long for a number."}
        super().__init__(required=box.needed, max_length=LONGEST_SUM, error_messages=messages)

    def clean(self, value: Any) -> int:
        typed = unicodedata.normalize("NFKC", super().clean(value)).translate(_DASHES)
        plain = _THOUSANDS.sub(r"\1\3", re.sub(r"\s*([+-])\s*", r"\1", typed)) or "0"
        if not _SUM.fullmatch(plain):
            raise forms.ValidationError("Type a whole number, or a sum such as 120 + 85.")
        number = sum(map(int, re.findall(r"[+-]?\d+", plain)))
        if number < 0 and self.box.kind != "score":
            raise forms.ValidationError("Leave out the minus sign: the pad does the subtracting.")
        if abs(number) > self.box.most:
            raise forms.ValidationError(f"That cannot be more than {self.box.most:,}.")
        return number


class CountForm(forms.Form):
    """The boxes of the way that was chosen."""

    def __init__(self, data: QueryDict, scores: Scores) -> None:
        super().__init__(data)
        self.sides = range(len(scores.sides))
        ways = {way.key: way for way in scores.counter.ways(scores.sitting())}
        self.way = ways.get(data.get("way", ""), next(iter(ways.values())))
        self.fields["way"] = forms.ChoiceField(choices=[(key, key) for key in ways])
        if self.way.asks_ending:
            self.fields["ended_by"] = forms.ChoiceField(
                choices=[(it, it) for it in (*range(len(scores.names)), NOBODY)],
                error_messages={"required": "Choose one of these."},
            )
        for side in self.sides:
            self.fields |= {field_name(side, box.key): BoxField(box) for box in self.way.boxes}

    def counted(self) -> Counted:
        data = self.cleaned_data
        ended_by = data.get("ended_by") or NOBODY
        return Counted(
            self.way.key,
            None if ended_by == NOBODY else int(ended_by),
            [
                {box.key: data[field_name(side, box.key)] for box in self.way.boxes}
                for side in self.sides
            ],
        )


class EntryForm(CountForm):
    key = forms.RegexField(rf"\A{KEY}\Z")
    replaces = forms.RegexField(rf"\A{KEY}( {KEY}){{0,{MOST_REPLACED}}}\Z", required=False)
    insist = forms.BooleanField(required=False)
