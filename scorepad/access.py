"""Who may see a pad, edit it and delete it. For a club's pad, the club says."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from scorepad import club_directory
from scorepad.models import Pad


def readable(user: User) -> QuerySet[Pad]:
    return _own_and(user, club_directory.clubs.rights_of(user).read)


def editable(user: User) -> QuerySet[Pad]:
    return _own_and(user, club_directory.clubs.rights_of(user).edit)


def may_edit(user: User, pad: Pad) -> bool:
    return editable(user).filter(pk=pad.pk).exists()


def may_delete(user: User, pad: Pad) -> bool:
    deletable = _own_and(user, club_directory.clubs.rights_of(user).delete)
    return deletable.filter(pk=pad.pk).exists()


def may_reopen(user: User, pad: Pad) -> bool:
    """Whether the user may reopen a game.

    Like deleting, that takes it out of a club's standings.
    """
    return may_delete(user, pad)


def club_of(pad: Pad) -> Any:
    """The pad's club, if any. It has a `name`, a page, a `closed_reason` and a `pads_path`."""
    return club_directory.clubs.club_of(pad) if pad.in_club else None


def lobby_of(pad: Pad) -> str:
    return club_directory.clubs.lobby_of(pad) if pad.in_club else ""


def _own_and(user: User, club_pads: QuerySet[Any]) -> QuerySet[Pad]:
    return Pad.objects.filter(Q(keeper=user, in_club=False) | Q(pk__in=club_pads))
