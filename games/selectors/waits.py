"""Whom a table is waiting for, and how its players stand on what they must agree together."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.selectors import presence
from games.storage.snapshot import Player, Snapshot
from notifications.services import can_reach

NUDGE_EVERY = timedelta(hours=1)
# The least wait before a player counts as holding the table up.
SHORTEST_WAIT = timedelta(minutes=2)
# After this, absent players lose their vote, or two of them could block a table.
WAIT_FOR_THE_ABSENT = timedelta(minutes=5)
LONG_WAIT = timedelta(days=3)  # After this, one vote is enough, whoever is here.


@dataclass(frozen=True)
class Agreement:
    agreed: tuple[Player, ...]
    awaited: tuple[Player, ...]


def waited(snapshot: Snapshot) -> timedelta:
    assert snapshot.turn_since
    return timezone.now() - snapshot.turn_since


def is_kept_waiting(snapshot: Snapshot) -> bool:
    return waited(snapshot) >= SHORTEST_WAIT


def was_just_nudged(nudged_at: datetime | None) -> bool:
    return nudged_at is not None and timezone.now() < nudged_at + NUDGE_EVERY


def agreement(snapshot: Snapshot, *, and_also: int | None = None) -> Agreement:
    """The vote on a stand-in for the player on turn. `and_also` is a user who is voting now."""
    assert snapshot.turn_since
    began = snapshot.turn_since
    others = [player for player in snapshot.present if player.position != snapshot.turn]
    agreed = [
        it for it in others if it.user_id == and_also or (it.voted_at and it.voted_at >= began)
    ]
    awaited = [player for player in others if player not in agreed]
    if agreed and waited(snapshot) > LONG_WAIT:
        awaited = []
    elif agreed and waited(snapshot) >= WAIT_FOR_THE_ABSENT:
        here = presence.at_table(snapshot.id, snapshot.people)
        awaited = [player for player in awaited if player.user_id in here]
    return Agreement(tuple(agreed), tuple(awaited))


def last_round_agreement(snapshot: Snapshot) -> Agreement:
    """The vote on stopping after the round under way. Whoever has a stand-in is not awaited."""
    assert snapshot.deal
    people = [player for player in snapshot.players if player.user_id]
    agreed = [player for player in people if player.last_round == snapshot.deal.number]
    return Agreement(tuple(agreed), tuple(it for it in snapshot.present if it not in agreed))


def awaited_person(snapshot: Snapshot) -> Player | None:
    """The person on turn, unless the table is paused or a bot is playing for them."""
    if not snapshot.is_running or snapshot.turn is None or snapshot.out_of_time:
        return None
    player = snapshot.players[snapshot.turn]
    return None if player.bot else player


def stand_in_question(snapshot: Snapshot) -> Agreement | None:
    """None unless a stand-in can be agreed now."""
    player = awaited_person(snapshot)
    if player is None or snapshot.pace or not is_kept_waiting(snapshot):
        return None
    assert player.user_id
    return None if presence.is_here(snapshot.id, player.user_id) else agreement(snapshot)


def nudger(snapshot: Snapshot) -> Player | None:
    """Whoever has nudged the person on turn, in this turn."""
    player, began = awaited_person(snapshot), snapshot.turn_since
    if not (player and player.nudged_at and began and player.nudged_at >= began):
        return None
    return snapshot.player_of(player.nudged_by)


def can_be_reached(user_id: int) -> bool:
    return presence.has_a_page_open(user_id) or can_reach(user_id, "nudge")


def seconds_to_next_stage(snapshot: Snapshot) -> int | None:
    """Seconds until the wait for the person on turn reaches its next threshold."""
    if awaited_person(snapshot) is None or snapshot.pace:
        return None
    left = [stage - waited(snapshot) for stage in (SHORTEST_WAIT, WAIT_FOR_THE_ABSENT, LONG_WAIT)]
    return next((int(it.total_seconds()) + 1 for it in left if it > timedelta()), None)


def is_asked(snapshot: Snapshot, user_id: int) -> bool:
    """Whether someone has put a question that waits for this person's answer."""
    questions = [stand_in_question(snapshot)]
    if snapshot.last_round is None:
        questions.append(last_round_agreement(snapshot))
    return any(
        player.user_id == user_id for it in questions if it and it.agreed for player in it.awaited
    )
