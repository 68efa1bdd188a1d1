"""Form fields for a game's house rules, and the named sets that fill them in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms

from accounts.models import User
from games.models import SavedRules
from games.rules import glossary
from games.rules.game import AnyGame, InvalidOptions, Json, Rule
from games.rules.house_rules import MOST_NUMBERS, differences
from games.rules.moves import MOST_SEATS
from games.rules.words import listed

SEAT_COUNTS = range(2, MOST_SEATS + 1)
LONGEST_MENU = 21


@dataclass(frozen=True)
class RuleSet:
    key: str
    name: str
    about: str
    options: Json  # Every option, resolved.
    sizes: list[int]  # The numbers of players that it suits.
    is_preset: bool = False
    words: glossary.Words = field(default_factory=dict)
    saved_as: str = ""  # The name that players are shown, if it is a saved set.


def rule_set(
    game: AnyGame,
    key: str,
    name: str,
    raw: Json,
    about: str = "",
    *,
    words: Mapping[str, str] | None = None,
    saved_as: str = "",
) -> RuleSet:
    """Build a `RuleSet`.

    One with no description is described by how it differs from the default.
    """
    options, own_words = game.load_options(raw), glossary.tidy(game, words)
    said = glossary.of(game, own_words)
    changes = differences(game, options, said)
    more = f" And {len(changes) - 2} more." if len(changes) > 2 else ""
    summary = said.say(about) or " ".join(changes[:2]) + more or "The usual rules."
    resolved, sizes = game.dump_options(options), sizes_for(game, options)
    return RuleSet(key, name, summary, resolved, sizes, bool(about), own_words, saved_as)


def rule_sets(game: AnyGame, user: User) -> list[RuleSet]:
    """The game's presets, then the person's own."""
    presets = [
        rule_set(game, it.key, it.name, dict(it.options), it.about, words=it.words)
        for it in game.presets
    ]
    return presets + [
        rule_set(game, key_of(it), it.name, it.options, words=it.words, saved_as=it.name)
        for it in user.saved_rules.filter(game=game.key)
    ]


def key_of(saved: SavedRules) -> str:
    return f"saved-{saved.pk}"


def sizes_for(game: AnyGame, options: object) -> list[int]:
    return [size for size in SEAT_COUNTS if _suits(game, options, size)]


def _suits(game: AnyGame, options: object, size: int) -> bool:
    try:
        game.check_seats(options, size)
    except InvalidOptions:
        return False
    return True


class NumbersField(forms.CharField):
    """A list of numbers, typed like "50, 90 and 120"."""

    def __init__(self, rule: Rule, **kwargs: Any) -> None:
        self.allowed = rule.allowed
        self.advice = (
            f"Type 1 to {MOST_NUMBERS} numbers from {rule.allowed[0]} to {rule.allowed[-1]},"
            " with commas between them."
        )
        super().__init__(error_messages={"required": self.advice}, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;/]+", super().clean(value).lower().replace("and", ","))
        if not 1 <= len(words) <= MOST_NUMBERS or not all(map(self._is_allowed, words)):
            raise forms.ValidationError(self.advice)
        return [int(word) for word in words]

    def _is_allowed(self, word: str) -> bool:
        return re.fullmatch(r"\d{1,6}", word) is not None and int(word) in self.allowed


def field_for(rule: Rule) -> forms.Field:
    words: dict[str, Any] = {"label": rule.label, "help_text": rule.help}
    if rule.kind == "flag":
        return forms.BooleanField(required=False, **words)
    if rule.kind == "numbers":
        return NumbersField(rule, **words)
    if len(rule.allowed) <= LONGEST_MENU:
        return forms.TypedChoiceField(
            choices=[(number, number) for number in rule.allowed],
            coerce=int,
            error_messages=always(f"Choose {listed(rule.allowed, 'or')}."),
            **words,
        )
    low, high = rule.allowed[0], rule.allowed[-1]
    return forms.IntegerField(
        min_value=low,
        max_value=high,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=always(f"Type a whole number from {low} to {high}."),
        **words,
    )


def always(sentence: str) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)
