"""A position of a finished round, with every hand face up."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules.game import AnyGame
from games.screens.registry import SCREENS


def position(game: AnyGame, options: Any, state: Any, names: Sequence[str]) -> SafeString:
    """It shows hidden cards, so `state` must come from a round that is over."""
    screen, view, held = SCREENS[game.key], game.view(state, None), game.revealed(state)
    context = {
        "classes": screen.classes,
        "piles": SafeString(screen.piles(view)),
        "sides": [
            {
                "players": [
                    {"name": names[seat], "held": held[seat], "on_turn": seat == game.turn(state)}
                    for seat in seats
                ],
                "laid": SafeString(screen.laid(view, side, own=False)),
            }
            for side, seats in enumerate(game.sides(options, len(names)))
        ],
    }
    return SafeString(render_to_string("games/table/_position.html", context))
