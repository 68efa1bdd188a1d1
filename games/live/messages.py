"""Reading and answering what a browser sends, over its socket or in a POST."""

import json
from typing import Any

from django.conf import settings

from core import limits
from core.errors import Refused
from games.rules.game import IllegalMove, Json
from games.screens import table as screens
from games.selectors import access
from games.services import move_gate
from games.storage import store

DEEPEST = 8
LONGEST_ID = 64
NOT_SAVED = "The server could not save that just now, so it was not played. Please try again."


def read(raw: str | bytes) -> Json:
    """Raises Refused for anything but a small JSON object with a usable id."""
    if len(raw.encode() if isinstance(raw, str) else raw) > settings.SOCKET_MESSAGE_BYTES:
        raise Refused(f"That message is over the limit of {settings.SOCKET_MESSAGE_BYTES} bytes.")
    try:
        message = json.loads(raw)
    except RecursionError:
        raise Refused(f"That message is nested more than {DEEPEST} deep.") from None
    except ValueError:
        raise Refused("That message is not JSON.") from None
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object.")
    _check(message, DEEPEST)
    label = message.get("id", 0)
    if type(label) not in (int, str) or len(str(label)) > LONGEST_ID:
        raise Refused(f"A message's id must be a whole number, or up to {LONGEST_ID} characters.")
    return message


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if not value.isprintable():
            raise Refused("That message holds a character that cannot be shown.")
    elif isinstance(value, dict | list):
        if depth == 0:
            raise Refused(f"That message is nested more than {DEEPEST} deep.")
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(part, depth - 1)


def play(table_id: int, user_id: int, message: Json) -> Json:
    version, move = message.get("version"), message.get("move")
    if type(version) is not int or not isinstance(move, dict):
        raise Refused("A move needs the table's version, and the move itself as an object.")
    try:
        limits.spend("moves", str(user_id))
    except limits.LimitReached as refusal:
        raise Refused(str(refusal)) from None
    move_gate.play(table_id=table_id, user_id=user_id, version=version, move=move)
    return {"type": "done", "id": message.get("id")}


def preview(table_id: int, user_id: int, message: Json) -> Json:
    snapshot, request = store.load(table_id), message.get("request")
    access.seat_of(snapshot, user_id)
    if snapshot.deal is None:
        raise Refused("The game has not started yet.")
    if not isinstance(request, dict):
        raise Refused("A preview needs a request, as an object.")
    try:
        answer = screens.preview(snapshot, user_id, request)
    except IllegalMove as refusal:
        raise Refused(snapshot.glossary.say(refusal)) from None
    return {
        "type": "preview",
        "id": message.get("id"),
        "version": snapshot.version,
        "answer": answer,
    }


def refused(message: Json, reason: object) -> Json:
    return {"type": "refused", "id": message.get("id"), "reason": str(reason)}


def not_saved(message: Json) -> Json:
    return {**refused(message, NOT_SAVED), "retry": True}
