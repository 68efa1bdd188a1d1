"""Reading a table's options, and saying how they depart from the default rules."""

from collections.abc import Sequence
from typing import Any

from games.rules.game import AnyGame, InvalidOptions, Json, Preset, Rule
from games.rules.words import listed

MOST_NUMBERS = 6


def read(rules: Sequence[Rule], raw: object) -> dict[str, Any]:
    """The options that `raw` sets, each checked against its rule."""
    if not isinstance(raw, dict):
        raise InvalidOptions("The house rules must be an object of names and values.")
    known = {rule.key: rule for rule in rules}
    for key in raw:
        if key not in known:
            raise InvalidOptions(f"This game has no house rule called {str(key)[:40]!a}.")
    return {key: _value(known[key], value) for key, value in raw.items()}


def write(rules: Sequence[Rule], options: object) -> Json:
    values = {rule.key: getattr(options, rule.key) for rule in rules}
    return {key: list(it) if isinstance(it, tuple) else it for key, it in values.items()}


def differences(game: AnyGame, options: object) -> list[str]:
    """A sentence for each rule that is not at its default."""
    usual, chosen = game.dump_options(game.load_options({})), game.dump_options(options)
    return [
        rule.changed.format(listed(value) if rule.kind == "numbers" else value)
        for rule in game.rules
        if (value := chosen[rule.key]) != usual[rule.key]
    ]


def preset_of(game: AnyGame, options: object) -> Preset | None:
    matching = (it for it in game.presets if game.load_options(dict(it.options)) == options)
    return next(matching, None)


def _value(rule: Rule, value: object) -> object:
    if rule.kind == "flag":
        if isinstance(value, bool):
            return value
        wanted = "true or false"
    elif rule.kind == "number":
        if _is_allowed(rule, value):
            return value
        wanted = _allowed(rule)
    else:
        if (
            isinstance(value, list | tuple)
            and 1 <= len(value) <= MOST_NUMBERS
            and all(_is_allowed(rule, number) for number in value)
        ):
            return tuple(value)
        wanted = f"1 to {MOST_NUMBERS} numbers, each {_allowed(rule)}"
    raise InvalidOptions(f'"{rule.label}" ({rule.key}) must be {wanted}.')


def _is_allowed(rule: Rule, value: object) -> bool:
    return type(value) is int and value in rule.allowed


def _allowed(rule: Rule) -> str:
    if isinstance(rule.allowed, range):
        return f"a whole number from {rule.allowed[0]} to {rule.allowed[-1]}"
    return listed(rule.allowed, "or")
