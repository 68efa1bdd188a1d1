"""The names on a pad, as people type them."""

from collections.abc import Iterable

from django import forms

from core.lookalikes import NameSet
from core.person_names import NameField
from games.models.table import LONGEST_NAME


def title_field() -> NameField:
    return NameField("A name for the pad (optional)", longest=LONGEST_NAME, required=False)


def check_apart(names: Iterable[str]) -> None:
    seen = NameSet()
    for name in names:
        if name in seen:
            raise forms.ValidationError(f"Two players are called {name}. Add an initial to one.")
        seen.add(name)
