"""Telling a table's new host, who may not be looking at it. `games.apps` connects this."""

from typing import Any

from accounts.models import User
from accounts.services import notes
from games.storage.snapshot import Snapshot


def follow_the_host(*, before: Snapshot, after: Snapshot, **_: Any) -> None:
    """Leave the new host a note, which goes once they host the table no longer."""
    has_changed = before.host_id not in (None, after.host_id)
    if not before.is_unfinished or (after.is_unfinished and not has_changed):
        return
    topic = f"host:{after.id}"
    if before.host_id:
        notes.withdraw(topic=topic, user_id=before.host_id)
    if after.is_unfinished and (heir := User.objects.filter(pk=after.host_id or 0).first()):
        if giver := after.player_of(before.host_id):
            text = f"{giver.name} has made you the host of {after.full_title}."
        else:
            text = f"The host has left, so you are now the host of {after.full_title}."
        notes.tell(user=heir, text=text, topic=topic)
