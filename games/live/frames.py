"""What a table's sockets are sent: a whole screen, or the regions that one change altered."""

from functools import partial
from weakref import WeakKeyDictionary

import ujson

from games.rules.game import Json
from games.screens import table as screens
from games.selectors import history
from games.storage.snapshot import Entry, Snapshot

encode = partial(ujson.dumps, ensure_ascii=False, escape_forward_slashes=False)

CHANGED: Json = {"type": "changed"}

# Regions cached for each snapshot's lifetime: one change's "after" is the next one's "before".
_regions: WeakKeyDictionary[Snapshot, dict[int | None, dict[str, str]]] = WeakKeyDictionary()


def screen(snapshot: Snapshot, user_id: int) -> Json:
    if snapshot.deal is None:
        return CHANGED
    html = screens.whole(snapshot, user_id, history.log(snapshot))
    return {"type": "screen", **_counters(snapshot), "html": html}


def updates(before: Snapshot, after: Snapshot, entry: Entry | None) -> dict[str, str] | None:
    """Each viewer's frame, by user id. None if the change needs whole screens."""
    if after.deal is None or _layout(before) != _layout(after) or _is_redeal(before, after):
        return None
    lines = [screens.line(after, entry)] if entry else []
    head = {"type": "update", **_counters(after), "lines": lines}
    frames = {
        str(user_id): encode({**head, "html": _altered(before, after, user_id)})
        for user_id in after.people
    }
    if after.watchers:
        public = encode({**head, "html": _altered(before, after, None)})
        frames = dict.fromkeys(map(str, after.watchers), public) | frames
    return frames


def _layout(snapshot: Snapshot) -> object:
    players = [(player.user_id, player.name) for player in snapshot.players]
    return snapshot.status, snapshot.name, snapshot.call_link, players


def _is_redeal(before: Snapshot, after: Snapshot) -> bool:
    """Whether the round was dealt again. Its log is then wrong, and needs a whole screen."""
    return before.deal != after.deal and after.version <= before.version


def _counters(snapshot: Snapshot) -> Json:
    return {"revision": snapshot.revision, "version": snapshot.version, "chat": snapshot.chat}


def _altered(before: Snapshot, after: Snapshot, user_id: int | None) -> str:
    old = _regions_of(before, user_id)
    return "".join(
        [html for name, html in _regions_of(after, user_id).items() if old.get(name) != html]
    )


def _regions_of(snapshot: Snapshot, user_id: int | None) -> dict[str, str]:
    known = _regions.setdefault(snapshot, {})
    if user_id not in known:
        known[user_id] = screens.regions(snapshot, user_id)
    return known[user_id]
