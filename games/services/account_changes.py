"""What a change to a person's account means for their tables. `games.apps` connects these."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from accounts.services import notes
from games.models import Invitation, Seat, Status, Table, Watcher
from games.models.table import TableQuerySet
from games.services.locked import seats
from games.storage import store


def show_new_name(*, user: User, **_: Any) -> None:
    _show_again(Table.objects.held_by(user.pk), chat=1)


def show_new_picture(*, user: User, **_: Any) -> None:
    _show_again(Table.objects.seating(user.pk), chat=0)


def cover_for(*, user: User, **_: Any) -> None:
    """Cover for a suspended or deactivated player: a stand-in in play, a freed seat in a room."""
    for table_id in _ids(Table.objects.unfinished_for(user.pk)):
        with store.changing(table_id) as table:
            for seat in table.seats.filter(user=user):
                if table.status == Status.PLAYING:
                    seats.stand_in(seat)
                elif table.status == Status.WAITING:
                    seats.vacate(table, seat)


def tell_shared_tables(*, user: User, admin: User, **_: Any) -> None:
    """An admin who can sign in as a player can see their hand, which concerns the whole table."""
    theirs = Table.objects.unfinished_for(user.pk)
    shared = {*_ids(theirs.held_by(admin.pk)), *_ids(theirs.filter(watchers__user=admin))}
    seated = Seat.objects.filter(table__in=shared).values("user")
    watching = Watcher.objects.filter(table__in=shared).values("user")
    people = User.objects.filter(Q(pk__in=seated) | Q(pk__in=watching))
    text = (
        f"An admin at your table ({admin.name}) opened a way to sign in as {user.name}. "
        "Whoever uses it can see that player's cards."
    )
    for person in people.exclude(pk__in=[user.pk, admin.pk]):
        notes.tell(user=person, text=text, topic=f"opened:{admin.pk}:{user.pk}")


def part(*, by: User, blocked: User, **_: Any) -> None:
    """After a block, separate the two in waiting rooms. A game in play goes on."""
    Invitation.objects.filter(Q(by=by, user=blocked) | Q(by=blocked, user=by)).delete()
    shared = Q(watchers__user=blocked) | Q(status=Status.WAITING)
    store.lock_all(Table.objects.seating(by.pk).filter(shared))  # Both kinds, in one order.
    for table_id in _ids(Table.objects.seating(by.pk).filter(watchers__user=blocked)):
        with store.changing(table_id):
            Watcher.objects.filter(table=table_id, user=blocked).delete()
    for table_id in _ids(
        Table.objects.filter(status=Status.WAITING).seating(by.pk).seating(blocked.pk)
    ):
        with store.changing(table_id) as table:
            leaving = table.seats.filter(user=blocked if table.host_id == by.pk else by).first()
            if leaving and table.status == Status.WAITING:
                seats.vacate(table, leaving)


@transaction.atomic
def give_up_seats(*, user: User) -> None:
    """Before an account is deleted: its seats go to bots, and its past to a former player."""
    held = store.lock_all(Table.objects.held_by(user.pk))
    played = held.exclude(started_at=None).exclude(ended_at=None)
    with store.changing_ended(played) as tables:
        seats.vacate_played(tables, user)
        _forget_at(tables, user)
        tables.filter(host=user).update(host=None)
        tables.update(chat=F("chat") + 1)
    for table_id in _ids(held.exclude(pk__in=played)):
        with store.changing(table_id) as table:
            for seat in table.seats.filter(user=user):
                seats.vacate(table, seat)
            _forget_at([table], user)
            if table.host_id == user.pk:
                table.host = None
            table.chat += 1


def _forget_at(tables: Iterable[Table], user: User) -> None:
    """Clear the name now, before the account is deleted, so that the cached snapshot loses it."""
    user.tenures.filter(seat__table__in=tables).update(user=None)
    user.results.filter(table__in=tables).update(user=None)


def _show_again(tables: TableQuerySet, *, chat: int) -> None:
    """Touch the user's tables: any change reloads the players into the snapshot."""
    # Unfinished tables first, so that a game which ends meanwhile is not missed by both steps.
    for table_id in _ids(tables.unfinished()):
        with store.changing(table_id) as table:
            table.chat += chat
    with store.changing_ended(tables) as ended:
        ended.update(chat=F("chat") + chat)


def _ids(tables: Any) -> list[int]:
    """The tables' ids in a fixed order, so that transactions which lock several cannot deadlock."""
    return list(tables.order_by("pk").values_list("pk", flat=True))
