"""Turning what the services announce into news for sockets. `games.apps` connects these."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db import transaction
from django.urls import reverse

from accounts.models import Note, User
from accounts.services import seat_recovery
from games.live import frames, hub
from games.live.news import Aside, Notice, Seated, TableChanged
from games.models import Status, Table
from games.storage.snapshot import Entry, Snapshot


def table_changed(*, before: Snapshot, after: Snapshot, entry: Entry | None, **_: Any) -> None:
    group = hub.table_group(after.id)
    reseated = _seating(before) != _seating(after)
    if hub.anyone_in(group):
        news: TableChanged = {
            "kind": "table",
            "revision": after.revision,
            "frames": frames.updates(before, after, entry),
            "home": reseated or _as_at_home(before) != _as_at_home(after),
        }
        hub.publish(group, news)
    if reseated:
        for text in _comings_and_goings(before, after):
            hub.publish(group, {"kind": "aside", "text": text})
        for user_id in set(after.people) - set(before.people):
            home_changed(user_id=user_id)
            if after.lobby:
                path = reverse("table", args=[after.id])
                seated: Seated = {"kind": "seated", "lobby": after.lobby, "table": path}
                hub.publish(hub.user_group(user_id), seated)
    if (before.listed or after.listed) and (reseated or _as_listed(before) != _as_listed(after)):
        _lobby_changed()


def blocking(**_: Any) -> None:
    transaction.on_commit(_lobby_changed, robust=True)


def ended_tables_changed(*, revisions: dict[int, int], **_: Any) -> None:
    for table_id, revision in revisions.items():
        news: TableChanged = {"kind": "table", "revision": revision, "frames": None, "home": False}
        hub.publish(hub.table_group(table_id), news)


def home_changed(*, user_id: int, **_: Any) -> None:
    hub.publish(hub.user_group(user_id), {"kind": "home"})


def nudged(*, user_id: int, text: str, **_: Any) -> None:
    hub.publish(hub.user_group(user_id), {"kind": "notice", "text": text})


def chat_read(*, user_id: int, **_: Any) -> None:
    hub.publish(hub.user_group(user_id), {"kind": "read"})


def told(*, note: Note, **_: Any) -> None:
    news: Notice = {
        "kind": "notice",
        "text": note.text,
        "path": note.path,
        "topic": note.topic,
        "seconds": note.seconds_left,
    }
    hub.publish(hub.user_group(note.user_id), news)


def withdrawn(*, user_id: int, topic: str, **_: Any) -> None:
    hub.publish(hub.user_group(user_id), {"kind": "notice", "text": "", "topic": topic})


def return_asked(*, user: User, **_: Any) -> None:
    _tell_tables_of_return(user, f"{user.name} is trying to get back in.")


def return_answered(*, user: User, **_: Any) -> None:
    _tell_tables_of_return(user, "")


def _tell_tables_of_return(user: User, text: str) -> None:
    """Its topic is not the note's, so that at an admin's table it leaves their question alone."""
    news: Aside = {
        "kind": "aside",
        "text": text,
        "topic": f"returning:{user.pk}",
        "seconds": seat_recovery.MINUTES * 60,
        "but": user.pk,
    }
    for table_id in Table.objects.unfinished_for(user.pk).values_list("pk", flat=True):
        transaction.on_commit(partial(hub.publish, hub.table_group(table_id), news), robust=True)


def tell_everyone(text: str) -> None:
    hub.publish(hub.EVERYONE, {"kind": "notice", "text": text})


def access_changed(*, user: User, **_: Any) -> None:
    hub.publish(hub.user_group(user.pk), {"kind": "access"})


def _lobby_changed() -> None:
    hub.publish(hub.LOBBY, {"kind": "home"})


def _as_listed(snapshot: Snapshot) -> object:
    return snapshot.listed, snapshot.name, snapshot.size, snapshot.spectators, snapshot.watchers


def _as_at_home(snapshot: Snapshot) -> object:
    return (
        snapshot.turn,
        snapshot.paused,
        snapshot.rematch_id,
        len(snapshot.finished),
        snapshot.name,
        snapshot.size,
    )


def _seating(snapshot: Snapshot) -> object:
    return snapshot.status, [(it.user_id, it.name, it.bot, it.vacated) for it in snapshot.players]


def _comings_and_goings(before: Snapshot, after: Snapshot) -> Iterator[str]:
    """Notices of who joined or left a game in play, so that no seat changes name unexplained."""
    if before.status == after.status == Status.PLAYING:
        for was, now in zip(before.players, after.players, strict=True):
            if was.user_id and not now.user_id:
                yield f"{was.name} has left the game. {now.name}, a bot, has their cards."
            elif now.user_id and not was.user_id:
                yield f"{now.name} has taken over from {was.name}."
            elif now.user_id and now.user_id == was.user_id and now.name != was.name:
                yield f"{was.name} is now called {now.name}."
