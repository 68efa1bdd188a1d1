"""Who may see a pad, edit it and delete it. For a club's pad, the club says."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from scorepad import signals
from scorepad.models import Pad


def readable(user: User) -> QuerySet[Pad]:
    return _granted(user, 0)


def editable(user: User) -> QuerySet[Pad]:
    return _granted(user, 1)


def may_edit(user: User, pad: Pad) -> bool:
    return editable(user).filter(pk=pad.pk).exists()


def may_delete(user: User, pad: Pad) -> bool:
    return _granted(user, 2).filter(pk=pad.pk).exists()


def may_reopen(user: User, pad: Pad) -> bool:
    """Whether the user may reopen a game.

    Like deleting, that takes it out of a club's standings.
    """
    return may_delete(user, pad)


def club_of(pad: Pad) -> Any:
    """The pad's club, if any. It has a `name`, a page, a `closed_reason` and a `pads_path`."""
    answers = signals.asking_for_club.send(None, pad=pad) if pad.in_club else []
    return next((club for _, club in answers if club), None)


def lobby_of(pad: Pad) -> str:
    answers = signals.asking_for_lobby.send(None, pad=pad) if pad.in_club else []
    return next((str(path) for _, path in answers if path), "")


def _granted(user: User, right: int) -> QuerySet[Pad]:
    which = Q(keeper=user, in_club=False)
    answers: list[tuple[Any, Any]] = signals.asking_for_access.send(None, user=user)
    for _, rights in answers:
        which |= Q(pk__in=rights[right])
    return Pad.objects.filter(which)
