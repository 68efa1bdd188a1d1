"""Starting a club, and its settings."""

from typing import Any

from django import forms

from accounts.forms.fields import RequestForm
from accounts.http import SignedInRequest
from clubs.forms import time_zone as zones
from clubs.forms.fields import LineField, LinesField
from clubs.models import Club
from clubs.models.club import LONGEST_NAME, LONGEST_NOTICE, ClubRules
from core import limits
from core.errors import Refused
from games.catalogue import GAMES
from games.rules.game import AnyGame
from games.services import chat


def _name(**kwargs: Any) -> LineField:
    return LineField(
        label="The club’s name", longest=LONGEST_NAME, missing="Give the club a name.", **kwargs
    )


class StartForm(RequestForm):
    name = _name(help_text="Such as “Tuesday Card Club”. You can change it later.")

    def clean(self) -> None:
        if not self.errors:
            limits.spend("clubs", str(self.request.user.pk))


class SettingsForm(RequestForm):
    name = _name()
    notice = LinesField(
        label="Notice",
        help_text="Members see it at the top of the club’s page.",
        longest=LONGEST_NOTICE,
        missing="",
        required=False,
    )
    call_link = forms.CharField(
        label="Call link",
        help_text="Paste the link of your video call. Each new club table gets it too.",
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )
    time_zone = zones.TimeZoneField(help_text="Game nights are set by this clock.")

    def __init__(self, request: SignedInRequest, club: Club) -> None:
        super().__init__(request, initial={it: getattr(club, it) for it in self.base_fields})
        self.fields["time_zone"].choices = zones.choices(club.time_zone)  # type: ignore[attr-defined]
        self.on_offer = {key: _on_offer(game, request) for key, game in GAMES.items()}
        entered, self.just_entered = request.GET.get("rules", ""), ""
        for key, offers in self.on_offer.items():
            if entered in offers:
                self.initial[f"rules-{key}"], self.just_entered = entered, offers[entered]["name"]
            kept = ("", f"As now: {club.rules_for(key)['name']}")
            self.fields[f"rules-{key}"] = forms.ChoiceField(
                label=f"Rules for {GAMES[key].name}",
                required=False,
                choices=[kept, *((choice, it["name"]) for choice, it in offers.items())],
                error_messages={"invalid_choice": "Choose one of these sets of rules."},
            )

    def clean_call_link(self) -> str:
        typed = self.cleaned_data["call_link"]
        try:
            return chat.one_link(typed) if typed else ""
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def settings(self) -> dict[str, Any]:
        answers = self.cleaned_data
        rules = {
            key: offers[choice]
            for key, offers in self.on_offer.items()
            if (choice := answers[f"rules-{key}"])
        }
        return {"rules": rules, **{name: answers[name] for name in self.base_fields}}


def _on_offer(game: AnyGame, request: SignedInRequest) -> dict[str, ClubRules]:
    """The rule sets on offer: the game's presets, then the organiser's saved sets."""
    sets: dict[str, Any] = {it.key: it for it in game.presets}
    sets |= {f"saved-{it.pk}": it for it in request.user.saved_rules.filter(game=game.key)}
    return {
        key: {
            "name": it.name,
            "options": game.dump_options(game.load_options(dict(it.options))),
            "words": dict(it.words),
        }
        for key, it in sets.items()
    }
