"""Tables that are a club's own."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from clubs.models import Club, ClubTable
from clubs.services import locks
from core.errors import Refused
from games.catalogue import GAMES
from games.models import Status, Table
from games.services import tables
from games.services.double_taps import SAME_TAP
from games.storage import store


def open_table(*, club_id: int, host: User, game: str, size: int, name: str = "") -> Table:
    """A waiting room by the club's rules and with its call link. The host is seated."""
    _check_game(game)
    with locks.changing(club_id) as club:
        locks.own_place(club, host)
        rules = club.rules_for(game)
        table = tables.open_table(
            host=host,
            game=game,
            size=size,
            options=rules["options"],
            words=rules["words"],
            rules_name=rules["name"] if game in club.rules else "",
            spectators=True,
        )
        return adopt(club, table, name=name)


def open_once(*, club_id: int, host: User, game: str, size: int) -> Table:
    """Like `open_table`, but a double tap returns the table that the first tap opened."""
    _check_game(game)
    with locks.changing(club_id):
        now = timezone.now()
        fresh = Table.objects.filter(of_club__club=club_id, status=Status.WAITING)
        same = fresh.filter(
            host=host, game=game, size=size, created_at__range=(now - SAME_TAP, now + SAME_TAP)
        )
        return same.first() or open_table(club_id=club_id, host=host, game=game, size=size)


def _check_game(game: str) -> None:
    if game not in GAMES:
        raise Refused("There is no such game here.")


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
