"""The choices behind "Play now", which the home page shows in place."""

from typing import Any

from django import forms
from django.http import QueryDict

from accounts.models import User
from games.bots.levels import LEVELS
from games.forms import rules
from games.models import BotPace, PlayNowChoices, Table
from games.rules.game import AnyGame
from games.rules.moves import MOST_SEATS
from games.rules.words import listed
from games.services import play_now

GONE = "Those rules are no longer saved. Choose another set."


class PlayNowForm(forms.Form):
    """The choices for Play now. Any field that is not posted keeps its last value."""

    use_required_attribute = False

    size = forms.TypedChoiceField(
        label="Seats",
        coerce=int,
        choices=[(size, size) for size in rules.SEAT_COUNTS],
        error_messages=rules.always(f"Choose from 2 to {MOST_SEATS} seats."),
    )
    level = forms.ChoiceField(
        label="Bots",
        choices=[(level, level.capitalize()) for level in LEVELS],
        error_messages=rules.always(f"Choose {listed(LEVELS, 'or')} bots."),
    )
    bot_pace = forms.ChoiceField(
        label="Their pace",
        choices=BotPace.choices,
        error_messages=rules.always(f"Choose a {listed(BotPace.values, 'or')} pace."),
    )

    def __init__(self, data: QueryDict | None = None, *, game: AnyGame, user: User) -> None:
        last = play_now.choices_of(user)[game.key]
        self.game = game
        self.plain = {rule.key: rule for rule in game.rules if rule.in_plain_view}
        self.sets = {it.key: it for it in rules.rule_sets(game, user)}
        self.current = self._offer("last", "Your last rules", last)
        sat_at = Table.objects.ordinary().seating(user.pk).filter(game=game.key).order_by("-pk")
        if at_a_table := sat_at.first():
            self._offer("table", "Your last table's rules", at_a_table)
        initial = {key: last.options[key] for key in self.plain} | {
            "rules": self.current.key,
            "size": last.size,
            "level": last.level,
            "bot_pace": last.bot_pace,
        }
        sent = None if data is None else initial | data.dict()
        super().__init__(sent, initial=initial, auto_id=f"{game.key}-%s", label_suffix="")
        self.fields["rules"] = forms.ChoiceField(
            label="Rules",
            choices=[(it.key, it.name) for it in self.sets.values()],
            error_messages=rules.always(GONE),
        )
        self.fields.update({key: rules.field_for(rule) for key, rule in self.plain.items()})
        self.fields["size"].widget.choices = [(size, size) for size in self.current.sizes]
        self.order_fields(["rules", *self.plain])

    def _offer(self, key: str, name: str, played: PlayNowChoices | Table) -> rules.RuleSet:
        """The set that matches these rules, ignoring `in_plain_view` ones, or else a new set."""
        own = rules.rule_set(self.game, key, name, played.options, words=played.words)
        theirs = {it: own.options[it] for it in self.plain}
        sets = sorted(self.sets.values(), key=lambda it: it.options != own.options)
        worded = (it for it in sets if it.words == own.words)
        same = (it for it in worded if it.options | theirs == own.options)
        return next(same, None) or self.sets.setdefault(key, own)

    def choices(self) -> dict[str, Any]:
        """Seats that the rules do not allow become the nearest number that they do."""
        sent = self.cleaned_data
        chosen = self.sets[sent["rules"]]
        keeps_plain = chosen.is_preset or chosen == self.current
        return {
            "options": chosen.options | {key: sent[key] for key in self.plain if keeps_plain},
            "words": chosen.words,
            "rules_name": chosen.name,
            "size": min(chosen.sizes, key=lambda size: abs(size - sent["size"])),
            "level": sent["level"],
            "bot_pace": sent["bot_pace"],
        }
