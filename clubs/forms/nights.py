"""Planning a game night."""

import re
from dataclasses import asdict
from datetime import time, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.forms.fields import RequestForm
from accounts.http import SignedInRequest
from clubs.forms.fields import LineField
from clubs.models import Club, Night
from clubs.models.night import LONGEST_NOTE
from clubs.services.nights.schedule import Plan, plan_of
from core import limits
from games.catalogue import GAMES

USUAL_TIME = time(19)
_CHOOSE = dict.fromkeys(("required", "invalid_choice"), "Choose one of these.")


class TimeField(forms.TimeField):
    """A time, also as typed where there is no time picker: `19:30`, `7.30 p.m.` or `7PM`."""

    input_formats = ["%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"]

    def to_python(self, value: Any) -> time | None:
        tidy = re.sub(r"(?<=\d)\.(?=\d)", ":", str(value or ""))
        return super().to_python(re.sub(r"[\s.]", "", tidy))


class NightForm(RequestForm):
    date = forms.DateField(
        label="Day",
        input_formats=["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a day, such as 2027-01-31."),
    )
    time = TimeField(
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a time, such as 7:30 pm."),
    )
    weekly = forms.BooleanField(label="Every week", required=False)
    game = forms.ChoiceField(
        help_text="The rules say whether you play in partners. Change them under Settings.",
        widget=forms.RadioSelect,
        error_messages=_CHOOSE,
    )
    real_cards = forms.TypedChoiceField(
        label="Where do you play?",
        choices=[(False, "Online"), (True, "In one room, with real cards")],
        coerce=lambda answer: answer == "True",
        widget=forms.RadioSelect,
        error_messages=_CHOOSE,
    )
    note = LineField(
        label="A note, if you like",
        help_text="Such as where to come, or what to bring.",
        longest=LONGEST_NOTE,
        missing="",
        required=False,
    )

    def __init__(self, request: SignedInRequest, club: Club, night: Night | None = None) -> None:
        super().__init__(request, initial=asdict(plan_of(night) if night else _as_usual(club)))
        self.fields["game"].choices = [  # type: ignore[attr-defined]
            (key, f"{game.name}: {club.rules_for(key)['name']}") for key, game in GAMES.items()
        ]

    def clean(self) -> None:
        if not self.errors:
            limits.spend("nights", str(self.request.user.pk))

    def plan(self) -> Plan:
        return Plan(**self.cleaned_data)


def _as_usual(club: Club) -> Plan:
    """The next occurrence of the club's usual time. Today's counts until that hour is over."""
    now, last = timezone.localtime(timezone=club.zone), club.nights.order_by("pk").last()
    hour = last.time if last else USUAL_TIME
    day = (now + timedelta(days=1) if now.hour > hour.hour else now).date()
    if last is None:
        return Plan(day, hour, next(iter(GAMES)))
    return Plan(day, hour, last.game, real_cards=last.real_cards)
