"""A person's name: what it may be, when two are the same, their order, and the form field."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

import pyuca
from django import forms
from django.core.exceptions import ValidationError

LONGEST = 40
LONGEST_TYPED = 200  # Room for stray spaces, and for accents that are typed apart.
BOT_NAMES = ("Teapot", "Biscuit", "Kettle", "Ladle", "Pepper", "Crumpet", "Whisk", "Thimble")
TAKEN = "Someone here already has that name. Add an initial or a nickname."

_PUNCTUATION = " '’-._,&@+·・\u05f3\u05f4\u0f0b"  # Hebrew's geresh and gershayim; Tibetan's tsheg.
_TYPED_FOR_AN_APOSTROPHE = re.compile("[‘´`]")
# Persian and the scripts of India are spelt with the two joiners.
_JOINERS = "\u200c\u200d"
# Unicode files these under letters and marks, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Tablets curl apostrophes as they are typed, Turkish has an i with no dot, and Greek drops its
# accents in capitals.
_ALIKE = str.maketrans("’ʼ\u05f3ıάέήίόύώ", "'''iαεηιουω", _JOINERS)
_MOST_MARKS_IN_A_ROW = 5
# Normalising takes quadratic time on a run of accents, so it is given bounded pieces.
_PIECE = re.compile(rf"\S{{1,{LONGEST_TYPED}}}")


def tidy(text: str) -> str:
    """The name as it is stored and shown."""
    text = _TYPED_FOR_AN_APOSTROPHE.sub("’", text)
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)
    return " ".join(_BLANKS.sub("", text).split())


def clean(typed: str) -> str:
    """Tidy a name, and drop characters that cannot be stored or that override text direction."""
    if typed.isprintable():
        return tidy(typed)
    return tidy("".join(it for it in typed if _is_kept(it)))


def _is_kept(character: str) -> bool:
    is_unseen = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return not is_unseen or character.isspace() or character in _JOINERS


def order(name: str) -> tuple[int, ...]:
    """A sort key for alphabetical order as a reader expects it: Émile comes before Eve."""
    return tuple(_collator().sort_key(name))


@cache
def _collator() -> Any:
    """Made on first use, since it reads a large table."""
    return pyuca.Collator()


def key(text: str) -> str:
    """What is left of a name when case, extra spaces and the style of apostrophe are set aside."""
    return tidy(tidy(text).casefold().translate(_ALIKE).replace("i\u0307", "i"))


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in _PUNCTUATION + _JOINERS


def nearest(text: str) -> str:
    """The name without the signs that an account's may not have, such as brackets."""
    return tidy("".join(it if _is_allowed(it) else " " for it in tidy(text)))


def validate(text: str) -> None:
    if len(text) > LONGEST_TYPED or len(name := tidy(text)) > LONGEST:
        raise ValidationError(f"A name can have {LONGEST} characters at most.")
    classes = "".join(unicodedata.category(character)[0] for character in name)
    for character in name:
        if not _is_allowed(character):
            shown = f"“{character}”" if character.isprintable() else "invisible characters"
            shown = "quotation marks" if character in '"“”„' else shown
            raise ValidationError(
                f"A name cannot have {shown} in it. Letters, digits, spaces and apostrophes work."
            )
    if "L" not in classes and "N" not in classes:
        raise ValidationError("A name needs at least one letter or digit.")
    if "M" * (_MOST_MARKS_IN_A_ROW + 1) in classes:
        raise ValidationError("That name has too many accents on one letter.")


class NameField(forms.CharField):
    """A person's name. It has no `maxlength`, which would silently truncate a paste."""

    def __init__(
        self,
        label: str,
        *,
        longest: int = LONGEST,
        cleaner: Callable[[str], str] = clean,
        autocomplete: str = "off",
        **kwargs: Any,
    ) -> None:
        self.cleaner, self.autocomplete = cleaner, autocomplete
        too_long = f"A name can have {longest} characters at most."
        messages = {"required": "Type a name.", "max_length": too_long}
        messages |= kwargs.pop("error_messages", {})
        super().__init__(label=label, max_length=longest, error_messages=messages, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        as_typed = {"autocorrect": "off", "spellcheck": "false", "autocapitalize": "words"}
        return {"dir": "auto", "autocomplete": self.autocomplete, **as_typed}

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if len(typed) > LONGEST_TYPED:
            raise ValidationError(self.error_messages["max_length"], code="max_length")
        name = self.cleaner(typed)
        return name if any(it.isprintable() and not it.isspace() for it in name) else ""
