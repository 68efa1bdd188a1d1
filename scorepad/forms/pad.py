"""The forms that open a pad and amend one."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.forms.fields import RequestForm
from accounts.http import SignedInRequest
from core import limits
from core.person_names import NameField
from games.forms.rules import RuleSet, rule_set, rule_sets
from games.rules.game import AnyGame
from games.rules.moves import MOST_SEATS
from games.rules.words import listed
from scorepad.forms.dates import played_on_field
from scorepad.forms.names import check_apart, title_field
from scorepad.models import Pad
from scorepad.scores import Scores

SEATS = range(MOST_SEATS)
AS_BEFORE = "as-before"
_BETWEEN_NAMES = re.compile(r"[,;\t\n]|\s(?:and|&)\s")


def sides_by_size(game: AnyGame, chosen: RuleSet) -> dict[int, Any]:
    """The sides for each number of players, for the script that shows who plays with whom."""
    options = game.load_options(chosen.options)
    return {size: game.sides(options, size) for size in chosen.sizes}


class OpeningForm(RequestForm):
    """The base of every form that opens a pad."""

    name = title_field()

    def clean(self) -> None:
        if not self.errors:
            limits.spend("pads", str(self.request.user.pk))


class NewPadForm(OpeningForm):
    rules = forms.ChoiceField(
        error_messages={"invalid_choice": "Those rules are gone. Choose again."}
    )

    def __init__(self, request: SignedInRequest, game: AnyGame, like: Pad | None = None) -> None:
        """Prefill the players and the rules from the pad `like`."""
        super().__init__(request)
        self.game = game
        self.sets = {it.key: it for it in rule_sets(game, request.user)}
        self.fields |= {
            f"player{at}": NameField(f"Player {at + 1}", required=False) for at in SEATS
        }
        self.initial["rules"] = next(iter(self.sets))
        if like:
            self._start_like(like)
        if (just_entered := request.GET.get("rules", "")) in self.sets:
            self.initial["rules"] = just_entered
        self.fields["rules"].choices = [(it, it) for it in self.sets]  # type: ignore[attr-defined]
        if self.is_bound:
            self._spread_a_list()

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"player{at}"] for at in SEATS]

    @property
    def sides(self) -> dict[str, Any]:
        return {key: sides_by_size(self.game, it) for key, it in self.sets.items()}

    @property
    def names(self) -> list[str]:
        return [name for at in SEATS if (name := self.cleaned_data.get(f"player{at}"))]

    def clean(self) -> None:
        if not self.errors and len(self.names) < 2:
            raise forms.ValidationError("Type the names of at least two players.")
        check_apart(self.names)
        if not self.errors:
            self._check_size(self.sets[self.cleaned_data["rules"]], len(self.names))
        super().clean()

    def _check_size(self, chosen: RuleSet, size: int) -> None:
        suiting = [it.name for it in self.sets.values() if size in it.sizes]
        if size not in chosen.sizes and suiting:
            raise forms.ValidationError(
                f"Those rules are not for {size} players. Choose {listed(suiting, 'or')}."
            )

    def _start_like(self, pad: Pad) -> None:
        """Fill the form in from an earlier pad, with the next player starting."""
        names, first = [it.name for it in pad.players.all()], pad.first + 1
        for at, name in enumerate(names[first:] + names[:first]):
            self.initial[f"player{at}"] = name
        same = (
            it for it in self.sets.values() if (it.options, it.words) == (pad.options, pad.words)
        )
        chosen = next(same, None) or rule_set(
            self.game, AS_BEFORE, pad.rules_name or "As before", pad.options, words=pad.words
        )
        self.sets.setdefault(chosen.key, chosen)
        self.initial["rules"] = chosen.key

    def _spread_a_list(self) -> None:
        """Split a list of names typed into one box across the boxes."""
        typed = [text for it in self.seats if (text := str(it.data or "").strip())]
        names = [it for it in _BETWEEN_NAMES.split(typed[0]) if it.strip()] if typed else []
        if len(typed) == 1 and len(names) <= MOST_SEATS:
            spread = {f"player{at}": names[at].strip() if at < len(names) else "" for at in SEATS}
            self.data = dict(self.data.items()) | spread


class AmendForm(RequestForm):
    """Amend a pad. On a club's pad the names come from the roster."""

    def __init__(self, request: HttpRequest, scores: Scores) -> None:
        super().__init__(request, initial={"name": scores.pad.name, "first": scores.pad.first})
        self.seats = (
            [] if scores.pad.in_club else [f"player{at}" for at in range(len(scores.names))]
        )
        for at, key in enumerate(self.seats):
            self.fields[key] = NameField(f"Player {at + 1}", initial=scores.names[at])
        self.fields["first"] = forms.TypedChoiceField(
            label="Who starts the first round?", choices=list(enumerate(scores.names)), coerce=int
        )
        self.fields["name"] = title_field()
        self.fields["played_on"] = played_on_field()
        self.initial["played_on"] = scores.pad.played_on

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[key] for key in self.seats if key in self.cleaned_data]

    def clean(self) -> None:
        check_apart(self.names)
