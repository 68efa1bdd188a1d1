"""Carrying on when the server's clock is set back, leaving tables' times in the future."""

import time
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Status, Table
from games.storage import store

SKEW = timedelta(seconds=5)  # The allowed clock difference between servers that share a database.
SECONDS_BETWEEN_LOOKS = 30

_last_time = datetime.max.replace(tzinfo=UTC)
_last_look = 0.0


def watch() -> None:
    """Check for future times: at start-up, when this clock goes back, and periodically."""
    global _last_time, _last_look
    now, previous = timezone.now(), _last_time
    _last_time = now
    if now < previous or time.monotonic() - _last_look > SECONDS_BETWEEN_LOOKS:
        _last_look = time.monotonic()
        ahead = Q(moved_at__gt=now + SKEW) | Q(turn_since__gt=now + SKEW)
        for table_id in Table.objects.filter(ahead, status=Status.PLAYING).values_list(
            "pk", flat=True
        ):
            _begin_turn_again(table_id)


def _begin_turn_again(table_id: int) -> None:
    with store.changing(table_id) as table:
        now = timezone.now()
        table.turn_since, table.moved_at = None, now
        table.seats.update(voted_at=None)
        table.seats.filter(nudged_at__gt=now).update(nudged_at=now)
