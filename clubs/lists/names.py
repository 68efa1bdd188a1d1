"""The names in a cell, as people write them."""

import re

import nameparser

from core import person_names

_AND = re.compile(r"\s+(?:and|[+/])\s+|\s*&\s*|(?<=\w)/(?=\w)", re.IGNORECASE)


def tidy(cell: str) -> str:
    """A cell too long to be a name is left as it is, since tidying it could be slow."""
    return person_names.clean(cell) if len(cell) <= person_names.LONGEST_TYPED else cell


def fault(name: str) -> str:
    """Why a tidy name will not do. A roster allows more than an account does."""
    if len(name) > person_names.LONGEST:
        return f"A name can have {person_names.LONGEST} characters at most."
    return "" if any(it.isalnum() for it in name) else "A name needs a letter or a digit."


def given_first(name: str) -> str | None:
    """Turn "Van Dorn, Mary Jo" round. None if its commas may part several people."""
    if "," not in name or len(name) > person_names.LONGEST_TYPED:
        return name
    before, after, *rest = (it.strip() for it in name.split(","))
    if not rest and _is_suffix(after):
        return f"{before} {after}"
    is_surname = " " not in before or nameparser.parse(f"Ann {before}").family == before
    if is_surname and all(map(_is_suffix, rest)):
        return " ".join(filter(None, [after, before, *rest]))
    return None


def partners(name: str) -> list[str]:
    """Part "Pat and Mo Green" into Pat Green and Mo Green."""
    people = [it.strip() for it in _AND.split(name) if it.strip()]
    if len(people) != 2 or " " in people[0] or len(name) > person_names.LONGEST_TYPED:
        return people
    surname = nameparser.parse(people[1]).family if " " in people[1] else ""
    return [f"{people[0]} {surname}".strip(), people[1]]


def several(text: str) -> list[str]:
    """Everyone in a text whose commas and semicolons part people."""
    return [name for piece in re.split("[,;]", text) for name in partners(piece.strip())]


def _is_suffix(word: str) -> bool:
    """Jr. and III. The parser also knows degrees, but some of those are names: Ed, Di, Ma."""
    return not word or bool(re.fullmatch(r"[JS]n?r\.?|I{2,3}|IV", word, re.IGNORECASE))
