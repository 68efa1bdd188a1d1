"""Asking a bot for a seat's move, to play it or to show it as a hint."""

import json
import random

from django.db import connection

from core.errors import Refused
from games.bots import levels
from games.bots.bot import Decision, Events
from games.models import Purpose
from games.selectors import access, lessons
from games.storage.snapshot import Snapshot

_EVENTS = (
    "SELECT CAST(event AS text) FROM games_move WHERE round_id = %s AND number < %s ORDER BY number"
)


def decide_for(snapshot: Snapshot, seat: int, level: str) -> Decision:
    if lesson := lessons.followed_at(snapshot):
        due = lesson.script[snapshot.version]
        return Decision(due.move | {"seat": seat}, "That is how the lesson goes.")
    view, events = snapshot.view(seat), _events(snapshot)
    return levels.decide(snapshot.game, level, view, events, _rng(snapshot), snapshot.totals)


def hint(snapshot: Snapshot, user_id: int) -> Decision:
    """What the strongest bot would do with this player's cards, and why."""
    seat = access.seat_of(snapshot, user_id)
    if snapshot.purpose == Purpose.DAILY:
        raise Refused("The daily deal is played without hints.")
    if not snapshot.hints:
        raise Refused("The host has turned hints off at this table.")
    if snapshot.turn != seat:
        raise Refused("Hints are for your own turn.")
    view, events = snapshot.view(seat), _events(snapshot)
    decision = levels.hint(snapshot.game, view, events, _rng(snapshot), snapshot.totals)
    return Decision(decision.move, snapshot.glossary.say(decision.reason))


def _events(snapshot: Snapshot) -> Events:
    """The round's events so far, in raw SQL: the ORM would cost more than the bot's thinking."""
    assert snapshot.deal
    with connection.cursor() as cursor:
        cursor.execute(_EVENTS, [snapshot.deal.id, snapshot.version - snapshot.deal.first_version])
        texts = [text for (text,) in cursor.fetchall()]
    return list(json.loads(f"[{','.join(texts)}]"))


def _rng(snapshot: Snapshot) -> random.Random:
    """A random source seeded from public facts, so that asking twice gives the same hint."""
    if snapshot.purpose == Purpose.DAILY and (deal := snapshot.deal):
        return levels.shared_rng(deal.commitment, snapshot.version - deal.first_version)
    return random.Random(f"{snapshot.id}:{snapshot.version}")
