"""Help for a beginner at any table. It is sent once with the page, not with each move."""

from functools import lru_cache

from django.utils.safestring import SafeString

from games.rules.glossary import Glossary
from games.screens.partials import draw
from games.screens.screen import screen_of

RULES_REMEMBERED = 128


@lru_cache(RULES_REMEMBERED)
def aids(game: str, options: object, glossary: Glossary) -> SafeString:
    """The meanings of the game's terms, and the points of its cards."""
    screen = screen_of(game, glossary)
    points = screen.card_points(options).items()
    return draw("games/table/_meanings.html", meanings=screen.meanings(options), points=points)
