"""The answers to `games.club_directory`, read from the database each time."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from clubs.models import Club, ClubTable, Member
from clubs.selectors import roster_names
from games.club_directory import ClubDirectory
from games.models import Table


class Directory(ClubDirectory):
    def hold_club_of(self, table_id: int) -> None:
        own = ClubTable.objects.filter(table__pk=table_id).values("club")
        list(Club.objects.select_for_update(no_key=True).filter(pk__in=own).values("pk"))

    def has_removed(self, table_id: int, user_id: int) -> bool:
        places = Member.objects.filter(user=user_id, removed=True)
        return places.filter(club__tables__table__pk=table_id).exists()

    def fellow_members(self, user: User) -> QuerySet[Any]:
        return Member.objects.current().filter(club__in=_clubs_of(user)).values("user")

    def tables_of(self, user: User) -> QuerySet[Any]:
        return ClubTable.objects.filter(club__in=_clubs_of(user)).values("table")

    def roster_names(self, table: Table) -> dict[int, str]:
        return roster_names.at_table(table)


def _clubs_of(user: User) -> QuerySet[Any]:
    return Member.objects.current().filter(user=user).values("club")
