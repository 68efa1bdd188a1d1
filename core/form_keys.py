"""A form sent twice makes one thing: it carries a key, which is stored with what it made.

A template adds the key with `{% form_key %}`. A POST without one makes something each time.
"""

import hashlib
import json
from typing import TypeVar

from django.db import models
from django.http import HttpRequest

Row = TypeVar("Row", bound=models.Model)

_LENGTH = 40


def field() -> "models.CharField[str, str]":
    return models.CharField(max_length=_LENGTH, blank=True, editable=False)


def of(request: HttpRequest) -> str:
    """The request's key. It hashes the answers too, so a form changed after Back is a new one."""
    if not request.POST.get("key"):
        return ""
    answers = sorted(it for it in request.POST.lists() if it[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps([request.path, answers]).encode()).hexdigest()[:_LENGTH]


def made_with(key: str, rows: models.QuerySet[Row], column: str = "form_key") -> Row | None:
    """The row made with this key, if any. Call it under a lock that the first request holds."""
    return rows.filter(**{column: key}).first() if key else None
