"""One table's boxes on the page of a game's final totals."""

from typing import Any

from django import forms
from django.http import QueryDict

from clubs.selectors.paper import PaperTable
from clubs.services.nights.totals import Slip
from games.rules.counter import Box
from scorepad.forms.entry import BoxField

_TOTAL = Box("total", "Total", "score")


class TotalField(BoxField):
    """Read as on a pad, except that an empty box is None."""

    widget = forms.TextInput({"autocomplete": "off", "enterkeyhint": "next"})

    def clean(self, value: Any) -> Any:
        return super().clean(value) if (value or "").strip() else None


class SlipForm(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    # It holds the totals that were queried, so that a tick does not cover numbers typed later.
    confirmed = forms.CharField(required=False)

    def __init__(self, table: PaperTable, data: QueryDict | None = None) -> None:
        self.table, self.queries = table, list[str]()
        self.boxes = [f"side{at}" for at in range(len(table.scores.sides))]
        initial = dict(zip(self.boxes, table.result or (), strict=False))
        super().__init__(data, prefix=f"table{table.row.number}", initial=initial)
        self.fields |= {name: TotalField(_TOTAL) for name in self.boxes}

    def sides(self) -> list[tuple[list[str], forms.BoundField]]:
        return list(
            zip(self.table.scores.side_names, map(self.__getitem__, self.boxes), strict=True)
        )

    def clean(self) -> None:
        if not self.errors and self.totals:
            for name in self.boxes:
                if self.cleaned_data[name] is None:
                    self.add_error(name, "Type this side’s total too.")

    @property
    def totals(self) -> list[int]:
        return [it for name in self.boxes if (it := self.cleaned_data.get(name)) is not None]

    @property
    def typed(self) -> str:
        return _as_text(self.totals)

    @property
    def stored(self) -> str:
        return _as_text(self.table.result or [])

    @property
    def is_untouched(self) -> bool:
        """Boxes left as they were shown must not undo what someone else has entered since."""
        return self.is_valid() and self.typed == (self.cleaned_data["shown"] or _as_text([]))

    def slip(self) -> Slip:
        seen, confirmed = self.cleaned_data["seen"], self.cleaned_data["confirmed"]
        return Slip(self.table.row.pk, self.totals or None, seen, confirmed == self.typed)


def _as_text(totals: list[int]) -> str:
    return " ".join(map(str, totals)) or "none"
