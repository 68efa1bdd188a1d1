"""Which of a table's players share a device, and when it should change hands."""

from collections import defaultdict
from collections.abc import Collection

from accounts.services import kept
from games.models import Status
from games.selectors import waits
from games.storage.snapshot import Player, Snapshot


def people_on(devices: Collection[str]) -> dict[str, set[int]]:
    """By device, the ids of those whom it keeps and who may play."""
    people = defaultdict(set)
    for it in kept.on_devices([device for device in devices if device]):
        if not it.user.refusal:
            people[it.device].add(it.user_id)
    return {device: people[device] for device in devices}


def sharers(snapshot: Snapshot, user_id: int, device: str) -> list[Player]:
    """The players on this player's device, this one included. Empty if there are no others."""
    if not device or snapshot.seat_of(user_id) is None:
        return []
    held = people_on([device])[device] | {user_id}
    players = [player for player in snapshot.players if player.user_id in held]
    return players if len(players) > 1 else []


def on_turn(snapshot: Snapshot) -> Player | None:
    if snapshot.turn is None or not snapshot.is_running:
        return None
    return snapshot.players[snapshot.turn]


def awaited(snapshot: Snapshot, players: Collection[Player]) -> Player | None:
    """Which of the device's players must act now."""
    player = on_turn(snapshot)
    return player if player and player in players and not player.bot else None


def asked(snapshot: Snapshot, players: Collection[Player]) -> list[Player]:
    """Which of the device's players a vote is waiting for."""
    if snapshot.status != Status.PLAYING:
        return []
    return [it for it in players if it.user_id and waits.is_asked(snapshot, it.user_id)]


def turn_mark(snapshot: Snapshot) -> str:
    """Names the round and the turn. It stays the same through the moves of one turn."""
    since = snapshot.turn_since.timestamp() if snapshot.turn_since else 0
    return f"{_round_mark(snapshot)}{snapshot.turn}-{since:.3f}"


def must_pass(
    snapshot: Snapshot, user_id: int, players: Collection[Player], *, staying: str
) -> bool:
    """Whether the curtain is due. `staying` is the `turn_mark` at which it was last lifted.

    Everyone may be looking at a result or a deal, so each round's hand starts behind the curtain.
    After that it falls for another sharer's turn, unless that is the turn in which it was lifted.
    """
    if not players or snapshot.status != Status.PLAYING:
        return False
    if snapshot.unread(snapshot.seat_of(user_id)):
        return False
    if not staying.startswith(_round_mark(snapshot)):
        return True
    next_up = awaited(snapshot, players)
    return next_up is not None and next_up.user_id != user_id and staying != turn_mark(snapshot)


def _round_mark(snapshot: Snapshot) -> str:
    assert snapshot.deal
    return f"round{snapshot.deal.number}-"
