"""What a night's table calls its people."""

from django.urls import resolve

from clubs.models import Member
from games.models import Table, Tenure


def at_table(table: Table) -> dict[int, str]:
    """Of all who have had a seat, unless they go by their account's name.

    The lobby's path tells the club, since a table is first read before any row links the two.
    """
    members = Member.objects.filter(club=resolve(table.lobby).kwargs["club_id"])
    seated = members.filter(user__in=Tenure.objects.filter(seat__table=table).values("user"))
    return dict(seated.filter(named_by_account=False).order_by("pk").values_list("user", "name"))
