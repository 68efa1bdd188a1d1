"""A practice table: where it came from, and how the second try compares with the first."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from core.errors import NoSuchTable
from core.numbers import signed
from games.catalogue import has_coach
from games.models import Purpose
from games.rules.words import counted
from games.screens.partials import draw
from games.storage import store
from games.storage.snapshot import Snapshot


@dataclass(frozen=True)
class Origin:
    table_id: int | None  # None once that table, itself a practice, has been cleared away.
    number: int
    move: int
    has_coach: bool


def origin(snapshot: Snapshot) -> Origin | None:
    """The round that a practice was copied from. None for any other kind of table."""
    if snapshot.purpose != Purpose.PRACTICE or snapshot.deal is None:
        return None
    move = snapshot.copied_moves - snapshot.deal.first_version
    return Origin(snapshot.came_from_id, snapshot.deal.number, move, has_coach(snapshot.game))


def ending(snapshot: Snapshot, seat: int, came_from: Origin) -> SafeString:
    """The end of a practice. It replaces the standings, since no whole game was played."""
    side = next(side for side, seats in enumerate(snapshot.sides) if seat in seats)
    now, before = snapshot.finished[-1].scores[side], _score_before(came_from, side)
    return draw(
        "games/table/_practice_over.html",
        table_id=snapshot.id,
        origin=came_from,
        title="That is the round" if before is None else _compared(snapshot, now, before),
        now=signed(now),
        before="" if before is None else signed(before),
        lowest_wins=snapshot.game.lowest_wins,
    )


def _score_before(came_from: Origin, side: int) -> int | None:
    if came_from.table_id is None:
        return None
    try:
        return store.load(came_from.table_id).finished[came_from.number].scores[side]
    except NoSuchTable:
        return None


def _compared(snapshot: Snapshot, now: int, before: int) -> str:
    if now == before:
        return "The same score as before"
    is_better = (now < before) == snapshot.game.lowest_wins
    return f"{counted(abs(now - before), 'point')} {'better' if is_better else 'worse'} this time"
