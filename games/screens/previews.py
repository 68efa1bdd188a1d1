"""A game's preview as the browser is sent it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, fields, replace

from django.utils.html import conditional_escape

from games.rules import moves
from games.rules.game import AnyGame, IllegalMove, Json
from games.screens.choices import Choice, Preview, Question, Tap
from games.screens.screen import AnyScreen

REPLACED = "The hint has taken the place of the cards that you set out."

_TAP_FIELDS = [field.name for field in fields(Tap)]


def answer(
    game: AnyGame, screen: AnyScreen, view: object, seat: int, asked: Json, *, running: bool
) -> Json:
    """The preview. At a table that is not running no target is lit, and the prompt says why."""
    shown: Json = {}
    if "show" in asked:
        move = game.clean_move(moves.read_object(asked["show"], "A move") | {"seat": seat})
        choice, target = screen.show(view, move)
        preview = _beside(screen, view, choice, target, asked.get("staged"))
        shown = {"selected": choice.selected, "point": target}
    else:
        choice = Choice(moves.read_cards(asked.get("selected", [])), asked.get("staged"))
        preview = screen.preview(view, choice)
    return as_json(screen, preview, running=running) | shown


def as_json(screen: AnyScreen, preview: Preview, *, running: bool) -> Json:
    say = screen.glossary.say
    return {
        "targets": {target: _as_json(tap, running, say) for target, tap in preview.targets.items()},
        "say": say(preview.say) if running else "",
        "note": say(preview.note),
        "staged": preview.staged,
        "held": preview.held,
        "suggested": preview.suggested,
        "suggestion_yields": preview.suggestion_yields,
        "parts": {place: conditional_escape(html) for place, html in preview.parts.items()},
    }


def _beside(screen: AnyScreen, view: object, hint: Choice, target: str, staged: object) -> Preview:
    """Show a hint, keeping the player's staged cards unless they conflict with its move."""
    alone = screen.preview(view, hint)
    if staged is None:
        return alone
    if hint.staged is None:
        with suppress(IllegalMove):
            both = screen.preview(view, replace(hint, staged=staged))
            if both.targets[target].move == alone.targets[target].move:
                return both
    return alone if alone.staged == staged else replace(alone, note=REPLACED)


def _as_json(tap: Tap, running: bool, say: Callable[[str], str]) -> Json:
    """The non-empty fields as JSON. `asdict` would deep-copy every staging."""
    values = {name: getattr(tap, name) for name in _TAP_FIELDS} | {"lit": tap.lit and running}
    values["refused"] = say(tap.refused)
    return {
        name: {**asdict(value), "text": say(value.text)} if isinstance(value, Question) else value
        for name, value in values.items()
        if value
    }
