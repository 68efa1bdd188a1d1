"""Changing who sits where: in one game, and for good."""

from collections.abc import Iterable
from typing import Any

from django import forms

from accounts.forms.fields import RequestForm
from accounts.http import SignedInRequest
from clubs.models import Member, Sitting
from core import person_names

_CHOOSE = dict.fromkeys(("required", "invalid_choice"), "Choose one of these.")
_NO_NAME = ("", "Choose a name")


class SeatChangeForm(RequestForm):
    chair_id = forms.TypedChoiceField(label="Whose seat?", coerce=int, error_messages=_CHOOSE)
    member_id = forms.TypedChoiceField(
        label="Who plays in it?",
        help_text="If they are at a table too, the two swap.",
        coerce=int,
        error_messages=_CHOOSE,
    )
    gone = forms.BooleanField(
        label="The first has gone: leave them out of later games", required=False
    )

    def __init__(self, request: SignedInRequest, sitting: Sitting) -> None:
        super().__init__(request)
        chairs = sitting.chairs.select_related("member", "table__pad")
        seats: dict[str, list[tuple[int, str]]] = {}
        people: dict[str, list[tuple[int, str]]] = {}
        for chair in chairs.order_by("table__number", "position"):
            table, member = chair.table, chair.member
            if member and table and table.pad and not table.pad.finished_at:
                seats.setdefault(table.name, []).append((chair.pk, member.name))
                people.setdefault(table.name, []).append((member.pk, member.name))
        out = {it.member_id for it in chairs if it.table is None}
        seated = [it.member_id for it in chairs if it.table and it.member_id]
        free = _by_name(sitting.night.club.members.current().exclude(pk__in=seated))
        others = [
            ("Sitting out", [it for it in free if it[0] in out]),
            ("The rest of the roster", [it for it in free if it[0] not in out]),
        ]
        self.has_seats = bool(seats)
        _offer(self.fields["chair_id"], [_NO_NAME, *seats.items()])
        _offer(
            self.fields["member_id"], [_NO_NAME, *(it for it in others if it[1]), *people.items()]
        )


def _by_name(members: Iterable[Member]) -> list[tuple[int, str]]:
    return sorted(((it.pk, it.name) for it in members), key=lambda it: person_names.order(it[1]))


def _offer(field: Any, choices: list[Any]) -> None:
    field.choices = choices
