"""What tables need to know about clubs. `clubs` is a higher app, and fills this at start-up."""

from typing import Any, Protocol

from django.db.models import QuerySet

from accounts.models import User
from games.models import Table


class ClubDirectory(Protocol):
    def hold_club_of(self, table_id: int) -> None:
        """Lock the table's club, if it has one. A club is always locked before its tables."""

    def has_removed(self, table_id: int, user_id: int) -> bool:
        """Whether the table's club has removed this person, and not brought them back."""

    def fellow_members(self, user: User) -> QuerySet[Any]:
        """Rows whose `user` is in a club that this person is in."""

    def tables_of(self, user: User) -> QuerySet[Any]:
        """Rows whose `table` belongs to a club that this person is in."""

    def roster_names(self, table: Table) -> dict[int, str]:
        """What a game night's table calls its people, by their user's id."""


clubs: ClubDirectory
