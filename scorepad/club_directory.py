"""What pads need to know about clubs. `clubs` is a higher app, and fills this at start-up."""

from typing import Any, NamedTuple, Protocol

from django.db.models import QuerySet

from accounts.models import User
from scorepad.models import Pad


class Rights(NamedTuple):
    """The ids of the clubs' pads that a person may read, edit and delete."""

    read: QuerySet[Any]
    edit: QuerySet[Any]
    delete: QuerySet[Any]


class ClubDirectory(Protocol):
    def rights_of(self, user: User) -> Rights: ...

    def club_of(self, pad: Pad) -> Any: ...

    def lobby_of(self, pad: Pad) -> str:
        """The path of the page that seats the pad's players for their next game, if any."""


clubs: ClubDirectory
