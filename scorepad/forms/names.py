"""The names on a pad, as people type them."""

from collections.abc import Iterable
from typing import Any

from django import forms

from core import person_names
from core.lookalikes import NameSet
from core.text import one_paragraph
from games.models.table import LONGEST_NAME

_AS_TYPED = {"dir": "auto", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class NameField(forms.CharField):
    def __init__(self, label: str, *, longest: int = person_names.LONGEST, **kwargs: Any) -> None:
        super().__init__(
            label=label,
            max_length=longest,
            widget=forms.TextInput({**_AS_TYPED, "autocapitalize": "words"}),
            error_messages={
                "required": "Type a name.",
                "max_length": f"A name can have {longest} characters at most.",
            },
            **kwargs,
        )
        del self.widget.attrs["maxlength"]  # It would cut a pasted list short without a word.

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if len(typed) > person_names.LONGEST_TYPED:
            raise forms.ValidationError(self.error_messages["max_length"], code="max_length")
        name = person_names.tidy(one_paragraph(typed))
        return name if any(it.isprintable() and not it.isspace() for it in name) else ""


def title_field() -> NameField:
    return NameField("A name for the pad (optional)", longest=LONGEST_NAME, required=False)


def check_apart(names: Iterable[str]) -> None:
    seen = NameSet()
    for name in names:
        if name in seen:
            raise forms.ValidationError(f"Two players are called {name}. Add an initial to one.")
        seen.add(name)
