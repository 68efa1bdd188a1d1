"""Leases and retries. A message is sent at least once, with no transaction open meanwhile."""

import logging
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from notifications.models.queue import Queued

logger = logging.getLogger(__name__)
Row = TypeVar("Row", bound=Queued)

# Longer than the slowest send: a push to each of a person's devices, all timing out.
LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(hours=1)
MOST_ATTEMPTS = 30  # About a day.
# Servers' clocks may differ by this much without one seeming to have been set back.
CLOCK_SLACK = timedelta(seconds=5)


class TryLater(Exception):
    """A temporary failure. The text is logged, so it must name no address or key."""

    def __init__(self, reason: str = "", *, at_least: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.at_least = at_least


def first_due(rows: QuerySet[Row]) -> Row | None:
    now = timezone.now()
    due, ahead = Q(due_at__lte=now), Q(timed_at__gt=now + CLOCK_SLACK)
    if not rows.filter(due | ahead).exists():
        return None
    # After the clock is set back, each delay, retry and lease starts again at its own length.
    for pk, timed_at in rows.filter(ahead).values_list("pk", "timed_at"):
        unchanged = rows.filter(pk=pk, timed_at=timed_at)
        unchanged.update(due_at=F("due_at") - (timed_at - now), timed_at=now)
    return rows.filter(due).order_by("due_at").first()


def deliver(rows: QuerySet[Row], send: Callable[[list[Row]], None]) -> None:
    """Gives `send` those of the rows that no other sender holds, and then deletes them."""
    lease = uuid.uuid4()
    taken = _take(rows, lease)
    if not taken:
        return
    held = rows.filter(lease=lease)
    attempts = max(row.attempts for row in taken) + 1
    try:
        send(taken)
    except TryLater as trouble:
        logger.warning("A message could not be sent, and will wait: %s", trouble)
        _put_off(held, attempts=attempts, at_least=trouble.at_least)
    except Exception:
        # A message that always fails must run out of attempts too, and block no other.
        logger.exception("Sending a message failed.")
        _put_off(held, attempts=attempts)
    else:
        held.delete()


@transaction.atomic
def _take(rows: QuerySet[Row], lease: uuid.UUID) -> list[Row]:
    now = timezone.now()
    free = rows.filter(Q(lease=None) | Q(due_at__lte=now)).order_by("due_at")
    # `skip_locked`, so that a sender never waits for a move or for another sender.
    taken = list(free.select_for_update(skip_locked=True))
    if not taken or taken[0].due_at > now:
        return []
    rows.filter(pk__in=[row.pk for row in taken]).update(
        lease=lease, due_at=now + LEASE, timed_at=now, attempts=F("attempts") + 1
    )
    for row in taken:
        row.lease = lease
    return taken


def _put_off(held: QuerySet[Row], *, attempts: int, at_least: timedelta = timedelta()) -> None:
    given_up, _ = held.filter(attempts__gte=MOST_ATTEMPTS).delete()
    if given_up:
        logger.error("Gave up on a message after %s attempts.", MOST_ATTEMPTS)
    wait = min(FIRST_RETRY * 2 ** (attempts - 1), SLOWEST_RETRY)
    now = timezone.now()
    held.update(lease=None, due_at=now + max(wait, at_least), timed_at=now)
