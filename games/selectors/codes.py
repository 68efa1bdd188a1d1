"""Finding a table from its short code or its link."""

import re
import secrets
import unicodedata

from games.models import Table

# No vowels, so that codes spell no words, and no characters that look alike.
ALPHABET = "BCDFGHJKMNPQRTVWXZ34679"
LENGTH = 6

_LINK = re.compile(r"/join/([A-Za-z0-9_-]{16,32})")


def unused_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not Table.objects.exclude(code="").filter(code=code).exists():
            return code


def find(text: str) -> Table | None:
    """Find a table by its code, in any letter case and spacing, or by a pasted link."""
    if link := _LINK.search(text):
        return Table.objects.ordinary().filter(token=link[1]).first()
    code = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", text).upper())
    return Table.objects.exclude(code="").filter(code=code).first()


def any_link_invites(tokens: list[str]) -> bool:
    """Whether any of these is a table's link, which invites to the site until its game ends."""
    return any(it.is_unfinished for it in Table.objects.ordinary().filter(token__in=tokens))
