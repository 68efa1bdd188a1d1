"""Small helpers for the pages around the table."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from core import web_links
from games.forms.rules import sizes_for
from games.rules.game import AnyGame

register = template.Library()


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
