"""A table's chat, for one of its players."""

from typing import Any

from accounts.models import User
from core import web_links
from games.models import ChatMessage, Mute, Status
from games.rules.game import Json
from games.selectors import chat
from games.storage.snapshot import Snapshot

QUICK_PHRASES = (
    "Hello!",
    "Well played!",
    "Oh no!",
    "Thank you",
    "Back in five minutes",
    "Good game",
)
REACTIONS = {
    "👍": "Good",
    "👏": "Applause",
    "😂": "Laughing",
    "😮": "Surprised",
    "😢": "Sad",
    "❤️": "Love",
}


def of_table(snapshot: Snapshot, user: User) -> dict[str, Any]:
    mutes = Mute.objects.filter(by=user, muted__in=snapshot.people).select_related("muted")
    lines = chat.messages_for(snapshot.id, user)
    is_seated = snapshot.seat_of(user.pk) is not None
    return {
        "lines": [(line, snapshot.name_of(line.user)) for line in lines],
        "all_muted": is_seated and chat.has_messages(snapshot.id) and not lines,
        "newest": max((line.pk for line in lines if line.user_id != user.pk), default=0),
        "reactions": REACTIONS,
        "call": web_links.parse(snapshot.call_link) if is_seated else None,
        "may_pin": snapshot.is_unfinished and snapshot.may_host(user.pk),
        "listed": snapshot.listed,
        "muted": [{"pk": it.muted_id, "name": snapshot.name_of(it.muted)} for it in mutes],
        "phrases": QUICK_PHRASES,
        "closed": snapshot.status == Status.CLOSED,
    }


def news(snapshot: Snapshot, user: User) -> Json:
    """The chat's unread news, for the dot on the Chat button and for the bubbles."""
    if not snapshot.chat:
        return {"unread": 0, "said": []}
    return {
        "unread": chat.unread(snapshot.id, user),
        "said": [_bubble(snapshot, line) for line in chat.just_said(snapshot.id, user)],
    }


def _bubble(snapshot: Snapshot, line: ChatMessage) -> Json:
    pieces = web_links.pieces(line.text)
    return {
        "id": line.pk,
        "seat": snapshot.seat_of(line.user_id),
        "name": snapshot.name_of(line.user),
        "text": "".join(it if isinstance(it, str) else it.host for it in pieces),
        "is_reaction": line.text in REACTIONS,
    }
