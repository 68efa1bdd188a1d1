"""What an organiser's page about one table shows: names, and nothing of the cards or the chat."""

from dataclasses import dataclass
from typing import Any

from accounts.models import User
from clubs.models import Member
from games.models import Table


@dataclass(frozen=True)
class Person:
    user_id: int
    name: str
    is_guest: bool


def contents(me: Member, table: Table) -> dict[str, Any]:
    known = dict(me.club.members.current().exclude(user=None).values_list("user", "name"))

    def people(rows: Any) -> list[Person]:
        users: list[User] = [it.user for it in rows.exclude(user=None).select_related("user")]
        return [Person(it.pk, known.get(it.pk, it.name), it.pk not in known) for it in users]

    return {
        "table": table,
        "players": people(table.seats.all()),
        "watchers": people(table.watchers.order_by("pk")),
        "put_out": people(table.removals.filter(by_organiser=True).order_by("pk")),
    }
