"""What someone sees of a table before they sit down. Never its link or its code."""

from typing import Any

from accounts.models import User
from core.errors import Refused
from games.models import Status, Table
from games.presenters import rules_summary
from games.selectors import access
from games.storage import store


def contents(table: Table, user: User | None) -> dict[str, Any]:
    shown = _contents(table, user)
    standing = [table.status, *(name for name in ("has_room", "obstacle") if shown.get(name))]
    return shown | {"standing": "-".join(standing)}


def _contents(table: Table, user: User | None) -> dict[str, Any]:
    seats = list(table.seats.select_related("user"))
    seated = user is not None and any(seat.user_id == user.pk for seat in seats)
    shown = {"table": table, "seated": seated}
    if not table.is_unfinished:
        return shown
    if user and not seated and (obstacle := _obstacle(table, user)):
        return shown | {"obstacle": obstacle}
    vacated = [seat for seat in seats if seat.vacated]
    to_take_over = access.free_seats(table, user) if user else vacated
    is_waiting = table.status == Status.WAITING
    return shown | {
        "seats": seats,
        "terms": rules_summary.of_table(store.load(table.pk)),
        "is_waiting": is_waiting,
        "has_room": len(seats) < table.size if is_waiting else bool(to_take_over),
        "to_take_over": to_take_over,
        "held_another": bool(vacated) and not to_take_over,
    }


def _obstacle(table: Table, user: User) -> str:
    try:
        access.check_not_kept_out(table, user)
        access.check_room_for_a_table(user)
    except Refused as refusal:
        return str(refusal)
    return ""
