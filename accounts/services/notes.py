"""Leaving a person a note."""

from datetime import datetime

from django.utils import timezone

from accounts import signals
from accounts.models import Note, User


def tell(
    *, user: User, text: str, topic: str = "", path: str = "", stays_until: datetime | None = None
) -> Note:
    """Leave a note. One on a topic replaces the last on that topic."""
    if topic:
        user.notes.filter(topic=topic).delete()
    note = Note.objects.create(
        user=user, text=text, topic=topic, path=path, stays_until=stays_until
    )
    signals.send_on_commit(signals.told, user=user, text=text, path=path)
    return note


def dismiss(*, user: User, note_id: int) -> None:
    user.notes.filter(pk=note_id).exclude(stays_until__gt=timezone.now()).delete()
