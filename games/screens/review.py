"""A position of a finished round: with every hand face up, or as one player saw it."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString

from games.rules.game import AnyGame
from games.rules.glossary import USUAL, Glossary
from games.screens import results
from games.screens.partials import draw
from games.screens.screen import AnyScreen, screen_of


def position(
    game: AnyGame,
    options: Any,
    state: Any,
    names: Sequence[str],
    pictures: Sequence[str] = (),
    glossary: Glossary = USUAL,
    first: int = 0,
) -> SafeString:
    """A position with every hand face up, so `state` must come from a round that is over.

    The hand of seat `first` leads, and the others follow round the table.
    """
    screen, view, held = screen_of(game.key, glossary), game.view(state, None), game.revealed(state)
    sides = [
        (side, sorted(seats, key=lambda seat: (seat - first) % len(names)))
        for side, seats in enumerate(game.sides(options, len(names)))
    ]
    sides.sort(key=lambda side: (side[1][0] - first) % len(names))
    context = {
        "classes": screen.classes,
        "asked": game.whose_turn(state) != game.turn(state),
        "piles": screen.piles(view),
        "sides": [
            {
                "players": [
                    {
                        "name": names[seat],
                        "picture": pictures[seat] if pictures else "",
                        "held": results.held(held[seat]),
                        "on_turn": seat == game.turn(state),
                    }
                    for seat in seats
                ],
                "laid": screen.laid(view, side, own=False),
            }
            for side, seats in sides
        ],
    }
    return draw("games/table/_position.html", **context)


def seen(
    screen: AnyScreen,
    *,
    seat: int,
    own: Any,
    public: Any,
    sides: results.Sides,
    names: results.Names,
    pictures: results.Names,
) -> SafeString:
    """A position as one seat saw it. It is built from views alone, so it cannot leak a card."""
    drawn = [
        {
            "own": seat in seats,
            "players": [
                {
                    "name": "You" if it == seat else names[it],
                    "picture": pictures[it],
                    "holding": screen.holding(public, it),
                }
                for it in seats
            ],
            "laid": screen.laid(public, side, own=False),
        }
        for side, seats in enumerate(sides)
    ]
    after_own = next(side for side, seats in enumerate(sides) if seat in seats) + 1
    return draw(
        "games/table/_seen.html",
        classes=screen.classes,
        sides=drawn[after_own:] + drawn[:after_own],
        piles=screen.piles(public),
        note=screen.round_note(own),
        goal=screen.goal(own, names),
        hand=screen.hand(own),
    )
