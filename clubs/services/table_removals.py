"""Taking people off a club's tables, and closing one. Each is safe to send twice."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from accounts.services import notes
from clubs.models import Club, Member
from clubs.services import locks
from core.errors import Refused
from games.models import Invitation, Seat, Table, Watcher
from games.services import removals


def take_off_all(club: Club, user: User) -> None:
    """Take an ex-member off all the club's tables. The caller has locked the club."""
    removals.take_off(tables=Table.objects.filter(of_club__club=club), user=user)


def put_out(*, club_id: int, user: User, table_id: int, person_id: int) -> None:
    with _organising(club_id, user, table_id) as club:
        if person_id == user.pk:
            raise Refused("To go yourself, open the table and leave it.")
        person = User.objects.filter(pk=person_id).first()
        if person is None:
            raise Refused("That person is no longer at this table.")
        if removals.put_out(table_id=table_id, user=person):
            text = f"An organiser has put you out of a table of the club “{club.name}”."
            notes.tell(user=person, text=text, topic=_topic(table_id))


def allow_back(*, club_id: int, user: User, table_id: int, person_id: int) -> None:
    with _organising(club_id, user, table_id):
        removals.allow_back(table_id=table_id, user_id=person_id)
        notes.withdraw(topic=_topic(table_id), user_id=person_id)


def close(*, club_id: int, user: User, table_id: int) -> None:
    with _organising(club_id, user, table_id) as club:
        if removals.close(table_id=table_id):
            text = f"An organiser has closed your table at the club “{club.name}”."
            for player in User.objects.filter(seats__table=table_id).exclude(pk=user.pk):
                notes.tell(user=player, text=text, topic=_topic(table_id))


def clear_removed() -> bool:
    """A chore. Data from release 2 or its backups can have removed members still at tables."""
    at_a_table = Q()
    for model in (Seat, Watcher, Invitation):
        rows = model.objects.filter(user=OuterRef("user"), table__of_club__club=OuterRef("club"))
        at_a_table |= Q(Exists(rows))
    for pk, club_id in Member.objects.filter(at_a_table, removed=True).values_list("pk", "club"):
        with suppress(Refused), transaction.atomic():  # The club has been deleted meanwhile.
            club = locks.lock(club_id)
            member = club.members.filter(pk=pk, removed=True).first()
            if member and member.user:
                take_off_all(club, member.user)
    return False


@contextmanager
def _organising(club_id: int, user: User, table_id: int) -> Iterator[Club]:
    with locks.organising(club_id, user) as club:
        if not club.tables.filter(table=table_id).exists():
            raise Refused("That is not one of this club’s tables.")
        yield club


def _topic(table_id: int) -> str:
    return f"club-table:{table_id}"
