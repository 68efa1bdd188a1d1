"""Setting a table up, and changing its rules."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from accounts.models import User
from core.text import one_paragraph
from games.forms import rules
from games.forms.answers import AnswerField, padded
from games.forms.table_settings import SETTINGS, SettingsForm
from games.models.table import LONGEST_RULES_NAME
from games.rules import glossary as glossaries
from games.rules import house_rules
from games.rules.game import AnyGame, InvalidOptions, Json, Rule
from games.rules.glossary import Glossary, Words
from games.rules.interview import Section
from games.rules.moves import MOST_SEATS
from games.services import saved_rules
from games.storage.snapshot import Snapshot


class TableForm(SettingsForm):
    """The rules are the chosen set, with every single rule that was changed from the shown set.

    The page asks to be drawn again when a set is chosen, and so keeps the two sets the same.
    """

    # The browser cannot point at a field inside a closed section, so the server does the refusing.
    use_required_attribute = False

    size = forms.TypedChoiceField(
        label="Seats",
        help_text="Yours included. Bots can fill some, and you can start with some empty.",
        coerce=int,
        choices=[(size, size) for size in rules.SEAT_COUNTS],
        error_messages=rules.always(f"Choose from 2 to {MOST_SEATS} seats."),
    )
    size_chosen = forms.BooleanField(required=False, widget=forms.HiddenInput)
    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    save_as = forms.CharField(
        label="Save these rules as",
        help_text="Optional. The players see this name, and the rules are one tap away next time.",
        required=False,
        max_length=LONGEST_RULES_NAME,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    replace = forms.BooleanField(label="Replace the saved rules of that name", required=False)
    only_save = forms.BooleanField(required=False)

    def __init__(
        self,
        data: QueryDict | None,
        *,
        game: AnyGame,
        user: User,
        table: Snapshot | None = None,
        start: str = "",
        editing: bool = False,
    ) -> None:
        """`start` is the key of the set that a new table's form opens with.

        A saved set that is opened for `editing` is replaced without a second question.
        """
        super().__init__(data, table=table)
        self.game, self.user, self.name_is_taken = game, user, False
        self.sets = {it.key: it for it in rules.rule_sets(game, user)}
        self.usual = self.sets[game.presets[0].key]
        self.start = self._set_of(table) if table else self.sets.get(start, self.usual)
        self.edited = self.start if editing and self.start.saved_as else None
        self.wording_keys = {it.key: it.terms[0].key for it in game.wordings}
        self.fields["preset"] = forms.ChoiceField(
            label="Rules",
            choices=[(it.key, it.name) for it in self.sets.values()],
            error_messages=rules.always("Choose one of these sets of rules."),
        )
        self.fields.update({rule.key: AnswerField(rule) for rule in game.rules})
        for wording in game.wordings:
            self.fields[wording.key] = forms.ChoiceField(
                choices=[(it.key, it.label) for it in wording.terms],
                required=False,
                error_messages=rules.always("Choose one of these."),
            )
        self.initial = {
            **self.initial,
            "preset": self.start.key,
            "shown": self.start.key,
            "size": table.size if table else self.usual_size(self.start),
            "save_as": self.edited.saved_as if self.edited else "",
            "size_chosen": "on" if table else "",
        }

    def _set_of(self, table: Snapshot) -> rules.RuleSet:
        own = rules.rule_set(
            self.game,
            "table",
            table.rules_name or "This table's rules",
            self.game.dump_options(table.options),
            words=table.words,
            saved_as=table.rules_name,
        )
        alike = [
            it for it in self.sets.values() if (it.options, it.words) == (own.options, own.words)
        ]
        same = (it for it in alike if own.saved_as in ("", it.name))
        return next(same, None) or self.sets.setdefault(own.key, own)

    def usual_size(self, rule_set: rules.RuleSet) -> int:
        """The default number of seats.

        A set with other sizes than the default rules uses its smallest.
        """
        if rule_set.sizes == self.usual.sizes:
            return self.game.usual_seats
        return min(rule_set.sizes, default=self.game.usual_seats)

    @property
    def chosen(self) -> rules.RuleSet:
        return self.sets.get(self.data.get("preset", "")) or self.sets.get(
            self.data.get("shown", ""), self.start
        )

    @property
    def shown_set(self) -> rules.RuleSet:
        return self.sets.get(self.data.get("shown", ""), self.chosen)

    @property
    def seats(self) -> int:
        return int(self._sent("size") or self.initial["size"])

    @cached_property
    def glossary(self) -> Glossary:
        return glossaries.of(self.game, self.words())

    @cached_property
    def sections(self) -> Sequence[Section]:
        return house_rules.interview(self.game, self.options(), self.seats, self.glossary)

    def options(self) -> Json:
        """Every option, as far as the answers parse. They are not checked against each other."""
        return self._options

    @cached_property
    def _options(self) -> Json:
        shown = self.shown_set.options
        typed = {rule.key: self._answer(rule, shown[rule.key]) for rule in self.game.rules}
        return self.chosen.options | {key: it for key, it in typed.items() if it != shown[key]}

    def words(self) -> Words:
        shown = self.wording_keys | self.shown_set.words
        typed = {key: self._sent(key) or it for key, it in shown.items()}
        changed = {key: it for key, it in typed.items() if it != shown[key]}
        return glossaries.tidy(self.game, self.chosen.words | changed)

    def rules_name(self) -> str:
        """The saved set's name, as long as the rules still match it."""
        unchanged = self.options() == self.chosen.options
        return self._sent("save_as") or (self.chosen.saved_as if unchanged else "")

    def sizes(self) -> list[int]:
        try:
            return rules.sizes_for(self.game, self.game.load_options(self.options()))
        except InvalidOptions:
            return []

    def posted(self, key: str) -> str | None:
        """What was posted, unless it was for a different rule set from the one now chosen."""
        return self.data.get(key) if self.shown_set == self.chosen or key in self.errors else None

    def other_fields(self) -> list[forms.BoundField]:
        """The fields that are not questions of the rules interview."""
        asked = {*self.usual.options, *self.wording_keys}
        return [field for field in self if field.name not in asked]

    def clean_save_as(self) -> str:
        return one_paragraph(self.cleaned_data["save_as"])

    def clean(self) -> None:
        if self.cleaned_data["only_save"] and self.cleaned_data.get("save_as") == "":
            self.add_error("save_as", "Give the rules a name, to save them.")
        if self.errors.keys() - {"save_as", *SETTINGS}:
            return
        try:
            self.game.check_seats(self.game.load_options(self.options()), self.seats)
        except InvalidOptions as error:
            raise forms.ValidationError(self.glossary.say(error)) from None
        if name := self.cleaned_data.get("save_as"):
            self._check_name(name)

    def _check_name(self, name: str) -> None:
        same = saved_rules.named(self.user, self.game.key, name)
        if same is None:
            return
        self.cleaned_data["save_as"] = same.name
        kept = self.sets[rules.key_of(same)]
        if kept != self.edited and (kept.options, kept.words) != (self.options(), self.words()):
            self.name_is_taken = True
            if not self.cleaned_data["replace"]:
                advice = "Choose another name, or tick the box below to replace them."
                self.add_error("save_as", f"You already have rules named “{same.name}”. {advice}")

    def _sent(self, name: str) -> Any:
        return self.cleaned_data.get(name) if self.is_bound and name not in self.errors else None

    def _answer(self, rule: Rule, shown: Any) -> Any:
        value = self._sent(rule.key)
        if value is None:
            return shown
        if not (rule.by_round and isinstance(value, list)):
            return value
        if len(set(value)) == 1:
            return value[0]
        only_padded = (
            isinstance(shown, list)
            and len(shown) < len(value)
            and padded(shown, len(value)) == value
        )
        return shown if only_padded else value


class RulesForm(TableForm):
    """The same questions, for a set that is saved without a table."""

    only_save = forms.BooleanField(initial=True, disabled=True)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        size, name = self.fields["size"], self.fields["save_as"]
        size.label, size.help_text = "Players", "How many your sheet counts its decks for."
        name.help_text = "Like “Tuesday club”. The players see this name."
