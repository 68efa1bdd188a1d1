"""Names that are spelt differently and look the same, such as Ann with a Cyrillic capital."""

import unicodedata
from collections.abc import Iterable

from confusable_homoglyphs.confusables import confusables_data

from core import person_names

_DIRECTION_MARK = "\u200e"  # The library wraps right-to-left letters in it.


def _letters_alike() -> dict[str, set[str]]:
    """Single-letter look-alikes only: "rn" resembles "m", but Marnie and Mamie are two names."""
    alike = {}
    for entry, others in confusables_data.items():
        texts = [it.strip(_DIRECTION_MARK) for it in (entry, *(other["c"] for other in others))]
        if len(texts[0]) == 1:
            alike[texts[0]] = {it for it in texts if len(it) == 1}
    return alike


_ALIKE = _letters_alike()
_FIRST = {ord(letter): min(others) for letter, others in _ALIKE.items()}
# Unicode maps each letter only to its shape's prototype, and that to all its look-alikes.
_BY_SHAPE = {
    ord(letter): min(it.translate(_FIRST) for it in others) for letter, others in _ALIKE.items()
}
_TO_LATIN = {code: letter for code, letter in _FIRST.items() if not chr(code).isascii()}


def _forms(name: str) -> set[tuple[str, str]]:
    """A name's comparable forms. They keep letter case: "Ian" looks like "lan", but not "Lan"."""
    letters = unicodedata.normalize("NFD", person_names.tidy(name))
    return {
        ("key", person_names.key(name)),
        ("shape", letters.translate(_BY_SHAPE)),
        ("latin", person_names.key(letters.translate(_TO_LATIN))),
    }


class NameSet:
    """A set of names in which `in` also matches look-alikes."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._forms = {form for name in names for form in _forms(name)}

    def add(self, name: str) -> None:
        self._forms |= _forms(name)

    def __contains__(self, name: str) -> bool:
        return not self._forms.isdisjoint(_forms(name))
