"""Finding the links in what a player has typed. Only http and https count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit, urlunsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.encoding import iri_to_uri

LONGEST_PATH_SHOWN = 30

_CANDIDATE = re.compile(r"""(?<![\w@/.-])(?:https?://|www\.)[^\s<>"“”«»]+""", re.IGNORECASE)
_ENDS_A_SENTENCE = ".,:;!?'’…*"
_OPENERS = {")": "(", "]": "["}


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    host: str  # In ASCII (punycode), so that look-alike letters cannot disguise a host.
    path: str  # As much of the rest as is shown.


def parse(address: str) -> Link | None:
    """Parse a link. None if it is invalid or misleading, like `https://a.org@b.org`."""
    if "\\" in address or not address.isprintable():
        return None
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        host = parts.netloc.lower().encode("idna").decode()
        url = iri_to_uri(urlunsplit(parts._replace(netloc=host)))
        URLValidator(["http", "https"])(url)
    except (ValueError, ValidationError):
        return None
    if "@" in host:
        return None
    path = urlunsplit(parts._replace(scheme="", netloc="")).removesuffix("/")
    is_long = len(path) > LONGEST_PATH_SHOWN
    return Link(url, host, f"{path[: LONGEST_PATH_SHOWN - 1]}…" if is_long else path)


def pieces(text: str) -> Iterator[str | Link]:
    """The text in order, as words and links."""
    done = 0
    for found in _CANDIDATE.finditer(text):
        address = _without_punctuation(found[0])
        if link := parse(address):
            yield text[done : found.start()]
            yield link
            done = found.start() + len(address)
    yield text[done:]


def _without_punctuation(address: str) -> str:
    """Trim trailing punctuation from a link.

    A closing bracket stays if its opening one is there.
    """
    while True:
        address = address.rstrip(_ENDS_A_SENTENCE)
        last = address[-1]
        if last not in _OPENERS or address.count(_OPENERS[last]) >= address.count(last):
            return address
        address = address[:-1]
