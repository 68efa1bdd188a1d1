"""One name, and what people write around it."""

import re

from core import person_names

# Word's bullets arrive as characters of a private range, or as an o and a tab.
_BULLET = r"[-–—*•·▪●○◦☐☑☒✓✔✅➢➤→\ue000-\uf8ff]+|\[[ xX]?\]|o\t"
NUMBERING = re.compile(
    rf"\s*(?:[(#]?\d{{1,4}}(?:[.):]+|\s?[-–—](?=\D)|\s(?=\D))|\(?[a-zA-Z]\)|{_BULLET})\s*"
)
ADDRESS = re.compile(r"(?<![^\s<(\[,;])[^\s<>()\[\]@,;]+@[^\s<>()\[\]@.]+\.[^\s<>()\[\],;]+")
_QUOTES = '"“”'
_PHONE = re.compile(r"[(+]{0,2}\d[\d ()./-]{5,18}\d")
_STATUS = r"(?:un|not )?paid|owes|yes|no|true|false|n/a|maybe|new|(?:in)?active|cell|mobile|home"
_OFFICE = r"organi[sz]er|host(?:ess)?|(?:vice[ -])?president|treasurer|secretary|sub|guest|me"
_DATA = re.compile(rf"[\d\s()+#$£€.,/:✓✔✅-]*(?:\d ?[ap]m)?|{_STATUS}", re.IGNORECASE)
_LEFT_OVER = re.compile(rf"<[ ]?>|\[[ ]?\]|\((?: ?|{_STATUS}|{_OFFICE})\)", re.IGNORECASE)


def fault(name: str) -> str:
    """Why a tidy name will not do. A roster allows more than an account does."""
    if len(name) > person_names.LONGEST:
        return f"A name can have {person_names.LONGEST} characters at most."
    return "" if any(it.isalnum() for it in name) else "A name needs a letter or a digit."


def bare(cell: str) -> str:
    """Strip numbering, an address, a phone number or a tick. Empty if nothing else is left."""
    pieces = _PHONE.split(ADDRESS.sub("", person_names.clean(cell)))
    name = " ".join(it for it in pieces if not is_data(it.strip()))
    name = unnumbered(_LEFT_OVER.sub("", name))
    name = person_names.clean(_unquoted(name.strip("* ").rstrip(" -–—:*?✓✔✅")))
    return "" if is_data(name) else name


def _unquoted(name: str) -> str:
    """Strip surrounding quotes, except those of a nickname at either end."""
    inside = name.strip(_QUOTES + "* ")
    return name if sum(it in _QUOTES for it in inside) % 2 else inside


def unnumbered(text: str) -> str:
    found = NUMBERING.match(text)
    return text[found.end() :] if found else text


def is_data(cell: str) -> bool:
    """Figures, a date, or a word such as "paid"."""
    return bool(_DATA.fullmatch(cell))
