"""Tables that are a club's own."""

from typing import Any

from accounts.models import User
from clubs.models import Club, ClubTable
from clubs.services import locks
from core import form_keys
from core.errors import Refused
from games.catalogue import GAMES
from games.models import Status, Table
from games.services import tables
from games.storage import store


def open_table(
    *, club_id: int, host: User, game: str, size: int, name: str = "", form_key: str = ""
) -> Table:
    """A waiting room by the club's rules and with its call link. The host is seated."""
    if game not in GAMES:
        raise Refused("There is no such game here.")
    with locks.changing(club_id) as club:
        locks.own_place(club, host)
        waiting = Table.objects.filter(of_club__club=club, host=host, status=Status.WAITING)
        if same := form_keys.made_with(form_key, waiting):
            return same
        tables.spend_a_table(host)
        rules = club.rules_for(game)
        table = tables.open_table(
            host=host,
            game=game,
            size=size,
            options=rules["options"],
            words=rules["words"],
            rules_name=rules["name"] if game in club.rules else "",
            spectators=True,
            form_key=form_key,
        )
        return adopt(club, table, name=name)


def adopt(club: Club, table: Table, *, name: str = "") -> Table:
    """Make a table the club's own, in the transaction that opens it."""
    ClubTable.objects.create(club=club, table=table)
    with store.changing(table.pk) as row:
        row.in_club, row.listed = True, False
        row.name, row.call_link = name or row.name, row.call_link or club.call_link
    return row


def adopt_rematch(*, old: Table, new: Table, **_: Any) -> None:
    """A rematch is the club's too, as long as one of its members has a seat."""
    club = Club.objects.filter(tables__table=old, closed_at=None).first()
    if club and club.members.current().filter(user__seats__table=new).exists():
        adopt(club, new)
