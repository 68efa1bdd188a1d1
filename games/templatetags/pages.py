"""Small helpers for the pages around the table."""

from collections.abc import Iterable

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.time_zones import time_of_day
from core import web_links
from core.templatetags.components import post_form
from games.forms.rules import sizes_for
from games.rules.game import AnyGame
from games.screens.numbers import points, signed
from games.screens.partials import draw

register = template.Library()
register.filter(points)
register.filter(signed)
register.filter("time_of_day", time_of_day, expects_localtime=True)


@register.simple_block_tag(takes_context=True)
def act(context: Context, content: str, route: str, *args: object) -> SafeString:
    """A form that htmx posts, answered in the enclosing live part. It works without htmx too."""
    return post_form(context, content, reverse(route, args=args), live=True)


@register.filter
def names(items: Iterable[object]) -> SafeString:
    """`A, B and C`, each name isolated so that right-to-left scripts do not reorder the list."""
    return draw("games/table/_names.html", names=list(items))


@register.simple_tag
def how_many(game: AnyGame, options: object) -> str:
    """The numbers that can play by these rules, to begin a sentence."""
    sizes = sizes_for(game, options)
    *most, last = sizes
    if len(most) > 1 and sizes == list(range(sizes[0], last + 1)):
        return f"From {sizes[0]} to {last}"
    return f"{', '.join(map(str, most))} or {last}" if most else f"Only {last}"


@register.filter
def with_links(text: str) -> SafeString:
    return render_to_string("games/panels/_said.html", {"pieces": web_links.pieces(text)})
