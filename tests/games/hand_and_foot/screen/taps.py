"""Tapping at a position of Hand and Foot, with no browser."""

from games.catalogue import SCREENS
from games.screens import previews
from games.screens.choices import Choice
from tests.games.hand_and_foot.rules.positions import GAME
from tests.games.rules.helpers import cards

SCREEN = SCREENS["hand-and-foot"]


def look(table, selected="", staged=None):
    return SCREEN.preview(GAME.view(table, 0), Choice(cards(selected), staged))


def lit(preview):
    return {target for target, action in preview.targets.items() if action.lit}


def tap(table, *steps):
    """Each step is some cards and then a target. Gives what the last tap does."""
    staged = None
    for step in steps:
        *selected, target = step.split()
        action = look(table, " ".join(selected), staged).targets[target]
        staged = action.staged
    return action


def made(table, action):
    return GAME.apply(table, action.move | {"seat": 0})


def held(table, action):
    """What is staged after a tap."""
    return " ".join(sorted(look(table, staged=action.staged).held))


def hinted(table, move, staged):
    asked = {"show": move, "staged": staged}
    return previews.answer(GAME, SCREEN, GAME.view(table, 0), 0, asked, running=True)
