"""Opening a table so that a second tap, or a form sent again, opens no second one."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Move, Seat, Status, Table
from games.services import tables
from games.services.account_lock import lock_account

SAME_TAP = timedelta(seconds=5)


@transaction.atomic
def play_now(*, user: User, game: str, **choices: Any) -> Table:
    played = Move.objects.filter(user=user, made_at__range=_just_now())
    fresh = _just_opened(user).filter(status=Status.PLAYING).exclude(rounds__moves__in=played)
    alike = {name: choices[name] for name in choices.keys() & {"size", "options"}}
    same = fresh.filter(game=game, **alike).first()
    return same or tables.play_now(user=user, game=game, **choices)


@transaction.atomic
def open_table(*, host: User, **choices: Any) -> Table:
    fresh = _just_opened(host).filter(status=Status.WAITING, **choices)
    return fresh.first() or tables.open_table(host=host, **choices)


def _just_opened(host: User) -> QuerySet[Table]:
    # The second of two taps waits here until the first one's table is committed.
    lock_account(host)
    company = Seat.objects.filter(table__host=host, user__isnull=False).exclude(user=host)
    recent = Table.objects.ordinary().filter(host=host, created_at__range=_just_now())
    return recent.exclude(pk__in=company.values("table"))


def _just_now() -> tuple[datetime, datetime]:
    """Bounded above too: if the clock is set back, old rows have future times."""
    now = timezone.now()
    return now - SAME_TAP, now + SAME_TAP
