"""Who may see a table, come to it, and sit at it."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import Block, User
from core.errors import NoSuchTable, Refused
from games import club_directory
from games.models import Purpose, Removal, Seat, Status, Table, Tenure
from games.storage.snapshot import Snapshot

_BLOCKED = "You cannot share a table with one of the people at this one."


def seat_of(snapshot: Snapshot, user_id: int) -> int:
    seat = snapshot.seat_of(user_id)
    if seat is not None:
        return seat
    if snapshot.admits(user_id):
        raise Refused("You are watching this table, not playing at it.")
    raise NoSuchTable


def is_welcome(table: Table, user: User) -> bool:
    """Whether someone who has neither the link nor the code may come to this table."""
    if not table.is_unfinished:
        return False
    return (
        table.listed
        or table.invitations.filter(user=user).exists()
        or Table.objects.filter(rematch=table).seating(user.pk).exists()
    )


def may_come(table: Table, user: User) -> bool:
    """Whether this person may see its join page, which may only say why they cannot sit."""
    return (
        is_welcome(table, user)
        or (table.spectators and table.watchers.filter(user=user).exists())
        or table.lapsed.filter(user=user).exists()
        or table.removals.filter(user=user).exists()
        or Table.objects.filter(rematch=table).seating(user.pk).exists()
    )


def lobby_for(snapshot: Snapshot, user: User) -> str:
    """The lobby that the table was dealt from, unless this person is only a guest of its club."""
    is_own = snapshot.lobby and club_directory.clubs.tables_of(user).filter(table=snapshot.id)
    return snapshot.lobby if is_own else ""


def why_removed(table_id: int, user_id: int) -> str:
    """Why this person was removed from the table or its club. Empty if they were not."""
    if club_directory.clubs.has_removed(table_id, user_id):
        return "An organiser has removed you from the club whose table this is."
    table = Table.objects.filter(pk=table_id)
    removal = Removal.objects.filter(table__in=table, user=user_id).select_related("table").first()
    if removal is None:
        return ""
    if removal.by_organiser:
        return "An organiser has put you out of this table. Only an organiser can let you back in."
    said = f" The host said: “{removal.reason}”" if removal.reason else ""
    undo = " Its host can let you back in." if removal.table.status == Status.WAITING else ""
    return f"You have been removed from this table.{said}{undo}"


def why_not_watching(table_id: int, user_id: int, *, just_now: bool = False) -> str:
    """Why a spectator was put out, if they were.

    A block leaves no trace of who was watching, so the caller says if they were `just_now`.
    """
    if Table.objects.filter(pk=table_id, watchers__user=user_id, spectators=False).exists():
        return "The host has closed this table to spectators."
    seated = Table.objects.filter(pk=table_id).values("seats__user")
    is_blocked = just_now and Block.objects.filter(by__in=seated, blocked=user_id).exists()
    return _BLOCKED if is_blocked else ""


def acquaintances(user: User) -> QuerySet[User]:
    """The people whom this person has played with, and so may invite."""
    played = Table.objects.filter(seats__tenures__user=user)
    return (
        User.objects.filter(is_active=True, tenures__seat__table__in=played)
        .exclude(pk=user.pk)
        .exclude(pk__in=Block.objects.filter(by=user).values("blocked"))
        .distinct()
    )


def free_seats(table: Table, user: User) -> list[Seat]:
    """The seats in play that this person may take over: nobody may see two hands of one game."""
    held = set(Tenure.objects.filter(seat__table=table, user=user).values_list("seat", flat=True))
    return [seat for seat in table.seats.filter(vacated=True) if held <= {seat.pk}]


def may_be_seated(user: User, others: Collection[int]) -> bool:
    return (
        user.is_active
        and not user.is_suspended
        and not Block.objects.between(user.pk, others).exists()
        and _has_room_for_a_table(user)
    )


def check_not_kept_out(table: Table, user: User) -> None:
    if removal := why_removed(table.pk, user.pk):
        raise Refused(removal)
    people = [seat.user_id for seat in table.seats.all() if seat.user_id]
    if Block.objects.between(user.pk, people).exists():
        raise Refused(_BLOCKED)


def check_room_for_a_table(user: User) -> None:
    if not _has_room_for_a_table(user):
        raise Refused(
            f"You are at {settings.TABLES_A_USER} unfinished tables, which is the most allowed."
            " Finish or leave one first. Games against bots do not count."
        )


def without_room(user_ids: Collection[int]) -> set[int]:
    """The users who have reached the limit on unfinished tables. Bot games do not count."""
    people = Seat.objects.filter(table=OuterRef("table"), user__isnull=False)
    counted = Seat.objects.filter(
        Q(table__status=Status.WAITING) | Exists(people.exclude(pk=OuterRef("pk"))),
        ended_at=None,
        table__purpose=Purpose.ORDINARY,
    )
    held = counted.filter(user__in=user_ids).order_by().values("user")
    full = held.annotate(tables=Count("pk")).filter(tables__gte=settings.TABLES_A_USER)
    return set(full.values_list("user", flat=True))


def _has_room_for_a_table(user: User) -> bool:
    return not without_room([user.pk])
