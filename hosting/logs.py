"""Log lines that are safe to paste anywhere. The admin who reads them is a player too."""

import logging
import re

from django.http import HttpRequest
from django.urls import Resolver404, resolve

HIDDEN = "[hidden]"
SECRETS = [
    # PostgreSQL quotes the row, the key or the statement that it refused.
    (r"(?ms)^(DETAIL|CONTEXT|LINE \d+):.*?(?=\n\n|\Z)", rf"\1: {HIDDEN}"),
    (r"(://)[^/\s@]+@", rf"\1{HIDDEN}@"),
    (r"(/\S*?\?)[^\s'\"]+", rf"\1{HIDDEN}"),
    # Daphne names the address of a request that it gave up on.
    (r"(uri=b?'?/[^/\s]*/)\S+", rf"\1{HIDDEN}"),
    (
        r"(/(?:join|place|mail|feed|setup|unsubscribe|invited|key|confirm-email)/)(?!<)[^\s'\"]+",
        rf"\1{HIDDEN}",
    ),
    # Seeds, session keys and tokens: long and with a digit, unlike a name in the code.
    (r"(?<![\w-])(?=[\w-]*\d)[\w-]{20,}", HIDDEN),
    (r"\b(?:[2-9TJQKA][SHDC]|XX)\b", HIDDEN),
]


def scrub(text: str) -> str:
    return "\n".join(_scrub_line(line) for line in re.sub(*SECRETS[0], text).split("\n"))


def _scrub_line(line: str) -> str:
    if line.startswith('  File "'):
        return line
    for pattern, replacement in SECRETS[1:]:
        line = re.sub(pattern, replacement, line[:2000])
    return line


def route_of(request: HttpRequest) -> str:
    """`/join/<str:token>/` for an invitation; for an unknown address, only how it starts."""
    try:
        return f"/{resolve(request.path_info).route}"
    except Resolver404:
        start, slash, rest = request.path_info.lstrip("/").partition("/")
        return f"/{start}{slash}{HIDDEN if rest else ''}"


class SafeFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            path = request.path.encode("unicode_escape").decode("ascii")  # As Django logs it.
            record.message = record.message.replace(path, route_of(request))
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        if str(record.name).startswith("django.security."):  # A refused request is no fault.
            record.exc_info = None
        return scrub(super().format(record))
