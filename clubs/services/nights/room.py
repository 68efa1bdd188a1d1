"""A club's room: what its tables are called, and who always stays at one of them."""

from accounts.models import User
from clubs.models.night import table_name
from clubs.services import locks
from core.errors import Refused

MOST_TABLES = 125


def name_tables(*, club_id: int, user: User, names: list[str] | None) -> None:
    """See `Club.table_names`. Games that are seated already keep their tables' names.

    If a table's name moves in the list, whoever stays at it moves with it.
    """
    with locks.organising(club_id, user) as club:
        for member in club.members.all():
            if names and member.stays_at and (own := table_name(club, member.stays_at)) in names:
                member.stays_at = names.index(own) + 1
                member.save(update_fields=["stays_at"])
        club.table_names = names
        club.save(update_fields=["table_names"])


def set_stay(*, club_id: int, user: User, member_id: int, number: int | None) -> None:
    """Keep a member at table `number`. With None they move like everyone else."""
    with locks.organising(club_id, user) as club:
        if not club.members.current().filter(pk=member_id).update(stays_at=number):
            raise Refused("That person is no longer on the roster.")
