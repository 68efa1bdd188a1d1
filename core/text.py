"""Tidying what people type for others to read."""

import unicodedata


def one_paragraph(typed: str) -> str:
    """With single spaces, and without characters that cannot be stored or shown."""
    shown = (it for it in typed if it.isspace() or unicodedata.category(it) not in ("Cc", "Cs"))
    return " ".join("".join(shown).split())
