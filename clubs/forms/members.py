"""Pasting a roster, and changing one name."""

from itertools import islice
from typing import Any

from django import forms

from accounts.forms.fields import RequestForm
from clubs import roster
from clubs.models import Club
from core import limits, person_names

LONGEST_PASTE = 100_000
MOST_LINES = 900  # Each is a field of the next form, and Django reads 1,000 at most.


class PasteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = str(value or "").replace("\0", "")
        # Measured again after tidying, which expands ligatures: one can become 18 letters.
        if (size := len(text)) > LONGEST_PASTE or (
            size := len(person_names.clean(text))
        ) > LONGEST_PASTE:
            raise forms.ValidationError(
                f"That has {size:,} characters. The most is {LONGEST_PASTE:,}."
                " Paste only the column of names."
            )
        # Not stripped: a tab at the start is an empty cell.
        return text if text.strip() else ""


class PasteForm(RequestForm):
    names = PasteField(
        label="Names, one on each line",
        help_text="Type them, or paste them from a mail or a spreadsheet just as they are.",
        error_messages={"required": "Type or paste at least one name."},
        widget=forms.Textarea({"rows": 10, "dir": "auto", "spellcheck": "false"}),
    )

    def __init__(self, request: Any, club: Club) -> None:
        super().__init__(request)
        self.club = club
        self.entries: list[roster.Entry] = []

    def clean(self) -> None:
        if self.errors:
            return
        limits.spend("roster", str(self.request.user.pk))
        known = self.club.members.current().values_list("name", flat=True)
        entries = list(islice(roster.read(self.cleaned_data["names"], known), MOST_LINES + 1))
        if len(entries) > MOST_LINES:
            self.add_error("names", f"That has more than {MOST_LINES} names. Paste fewer at once.")
        else:
            self.entries = entries

    def ticked(self) -> list[str]:
        """The ticked names, leaving out invalid ones, which the page would not have offered."""
        names = map(person_names.clean, self.request.POST.getlist("name"))
        return [name for name in names if not roster.fault(name)]


class NameForm(RequestForm):
    name = person_names.NameField("Name in the club")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fault := roster.fault(name):
            raise forms.ValidationError(fault)
        return name
