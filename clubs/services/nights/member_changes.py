"""What a change to the roster or to an account means for nights. `clubs.apps` connects these."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from clubs.models import Attendance, Chair, Couple, Member
from clubs.models.night import table_name
from clubs.selectors import nights
from games.rules.game import Json
from games.services import account_changes


def left(*, member: Member, **_: Any) -> None:
    nights.couples_with([member]).delete()
    member.stays_at = None
    member.save(update_fields=["stays_at"])
    member.attendance.filter(night__in=nights.coming(member.club)).delete()


def merged(*, kept: Member, dropped: Member, **_: Any) -> None:
    """Move replies, chairs and partners to the kept member.

    Where both have one, the kept one wins.
    """
    dropped.attendance.exclude(night__in=kept.attendance.values("night")).update(member=kept)
    dropped.attendance.all().delete()
    dropped.chairs.exclude(sitting__in=kept.chairs.values("sitting")).update(member=kept)
    if not nights.couples_with([kept]).exists():
        Couple.objects.filter(one=dropped).update(one=kept)
        Couple.objects.filter(other=dropped).update(other=kept)
    nights.couples_with([dropped]).delete()
    Member.objects.filter(pk=kept.pk, stays_at=None).update(stays_at=dropped.stays_at)
    Member.objects.filter(pk=dropped.pk).update(stays_at=None)


def renamed(*, user: User | None, **_: Any) -> None:
    """Refresh the roster names at a night's tables, once the club's lock is released."""
    if user:
        transaction.on_commit(lambda: account_changes.show_new_name(user=user))


def forget(*, user: User) -> None:
    """Before an account is deleted. Its chairs stay, as its scores do, under no name."""
    Attendance.objects.filter(member__user=user).delete()
    user.memberships.update(stays_at=None)


def export(*, user: User) -> Json:
    """The person's own replies and tables, and nothing of the other members."""
    tables: dict[int, list[Json]] = {}
    chairs = Chair.objects.filter(member__user=user, sitting__dealt_at__isnull=False)
    for chair in chairs.select_related("sitting", "table").order_by("sitting"):
        sat = {"game": chair.sitting.number, "table": chair.table and chair.table.name}
        tables.setdefault(chair.sitting.night_id, []).append(sat)
    own = Attendance.objects.filter(member__user=user).select_related("night__club")
    couples = Couple.objects.filter(Q(one__user=user) | Q(other__user=user))
    return {
        "game_nights": [
            {
                "club": it.night.club.name,
                "starts_at": it.night.starts_at,
                "coming": it.coming,
                "playing": it.playing,
                "seated": tables.get(it.night_id, []),
            }
            for it in own.order_by("night__date", "pk")
        ],
        "stays_at_a_table": [
            {"club": it.club.name, "table": table_name(it.club, it.stays_at)}
            for it in user.memberships.select_related("club")
            if it.stays_at
        ],
        "in_a_couple_at": list(couples.values_list("one__club__name", flat=True)),
    }
