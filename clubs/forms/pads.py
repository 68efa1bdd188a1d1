"""The form that opens a score pad for a club."""

from typing import Any

from django import forms
from django.http import HttpRequest

from clubs.models import Club
from clubs.services.pads import Who
from core import person_names
from core.person_names import NameField
from games.forms.rules import rule_set
from games.rules.game import AnyGame
from scorepad.forms.dates import played_on_field
from scorepad.forms.names import check_apart
from scorepad.forms.pad import SEATS, OpeningForm, sides_by_size
from scorepad.models import Pad

GUEST = "guest"


class ClubPadForm(OpeningForm):
    """Each seat has a member, a guest with a typed name, or nobody."""

    played_on = played_on_field()

    def __init__(self, request: HttpRequest, club: Club, game: AnyGame, like: Pad | None) -> None:
        super().__init__(request)
        roster = sorted(club.members.current(), key=lambda it: person_names.order(it.name))
        self.game, self.members = game, {str(it.pk): it for it in roster}
        rules = club.rules_for(game.key)
        self.rules = rule_set(game, "club", rules["name"], rules["options"], words=rules["words"])
        self.roster = [(pk, it.name) for pk, it in self.members.items()]
        for at in SEATS:
            self.fields[f"player{at}"] = forms.ChoiceField(
                label=f"Player {at + 1}",
                choices=[*self.roster, (GUEST, GUEST)],
                required=False,
                error_messages={"invalid_choice": "That member is no longer on the roster."},
            )
            self.fields[f"guest{at}"] = NameField(f"The name of guest {at + 1}", required=False)
            self.fields[f"guest{at}"].widget.attrs["placeholder"] = "The guest's name"
        if like:
            self._start_like(like)

    @property
    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player{at}"], self[f"guest{at}"]) for at in SEATS]

    @property
    def sides(self) -> dict[str, Any]:
        return {self.rules.key: sides_by_size(self.game, self.rules)}

    @property
    def players(self) -> list[Who]:
        data = self.cleaned_data
        chosen = [(data.get(f"player{at}"), data.get(f"guest{at}", "")) for at in SEATS]
        return [self.members.get(key, guest) for key, guest in chosen if key]

    def clean(self) -> None:
        if self.errors:
            return
        players = self.players
        if "" in players:
            raise forms.ValidationError("Type each guest's name.")
        if len(players) < 2:
            raise forms.ValidationError("Choose at least two players.")
        if twice := [it for it in self.members.values() if players.count(it) > 1]:
            raise forms.ValidationError(f"{twice[0]} is in two seats.")
        for guest in (it for it in players if isinstance(it, str)):
            if any(person_names.key(guest) == person_names.key(name) for _, name in self.roster):
                raise forms.ValidationError(
                    f"{guest} is on the roster. Choose them from the list, so that the game "
                    "counts for them, or add an initial to the guest's name."
                )
        check_apart(it for it in players if isinstance(it, str))
        super().clean()

    def _start_like(self, pad: Pad) -> None:
        """Fill the form in from an earlier pad, with the next player starting."""
        players, first = list(pad.players.values_list("place__member", "name")), pad.first + 1
        for at, (member, name) in enumerate(players[first:] + players[:first]):
            is_member = str(member) in self.members
            self.initial[f"player{at}"] = str(member) if is_member else GUEST
            self.initial[f"guest{at}"] = "" if is_member else name
