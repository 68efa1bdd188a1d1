"""Leaving a person a note."""

from datetime import datetime

from django.utils import timezone

from accounts import signals
from accounts.models import Note, User


def tell(
    *,
    user: User,
    text: str,
    topic: str = "",
    path: str = "",
    stays_until: datetime | None = None,
    expires_at: datetime | None = None,
) -> Note:
    """Leave a note. It replaces the last on its topic or, with no topic, one with the same text."""
    same = user.notes.filter(topic=topic)
    (same if topic else same.filter(text=text)).delete()
    note = user.notes.create(
        text=text, topic=topic, path=path, stays_until=stays_until, expires_at=expires_at
    )
    signals.send_on_commit(signals.told, note=note)
    return note


def withdraw(*, topic: str, user_id: int | None = None) -> None:
    """Remove a topic's notes, from open pages too. By default, everyone's."""
    untrue = Note.objects.filter(topic=topic)
    if user_id:
        untrue = untrue.filter(user=user_id)
    for reader_id in untrue.values_list("user", flat=True):
        signals.send_on_commit(signals.withdrawn, user_id=reader_id, topic=topic)
    untrue.delete()


def dismiss(*, user: User, note_id: int) -> None:
    user.notes.filter(pk=note_id).exclude(stays_until__gt=timezone.now()).delete()
