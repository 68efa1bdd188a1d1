"""The site's games, for templates that must name none of them."""

from django import template

from games.catalogue import GAMES, LESSONS
from games.rules.game import AnyGame
from games.rules.words import listed
from games.screens.screen import screen_of

register = template.Library()


@register.simple_tag
def every_game() -> list[AnyGame]:
    return list(GAMES.values())


@register.simple_tag
def game_names() -> str:
    return listed([game.name for game in GAMES.values()])


@register.filter
def stylesheets(game: AnyGame) -> list[str]:
    screen = screen_of(game.key)
    return [path for path in (screen.stylesheet, *screen.more_stylesheets) if path]


@register.filter
def has_lesson(game: AnyGame) -> bool:
    return game.key in LESSONS
