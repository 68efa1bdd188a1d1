"""Small helpers for the pages around the table."""

from collections.abc import Iterable

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules import words
from games.screens.status import points

register = template.Library()
register.filter(points)


@register.simple_block_tag(takes_context=True)
def act(context: Context, content: str, route: str, *args: object) -> SafeString:
    """A form that htmx posts, answered in the enclosing live part. It works without htmx too."""
    return format_html(
        '<form class="act" method="post" action="{0}" hx-post="{0}" hx-sync="this:drop">'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{1}">{2}</form>',
        reverse(route, args=args),
        context["csrf_token"],
        content,
    )


@register.filter
def names(items: Iterable[object]) -> SafeString:
    """`A, B and C`, each kept apart from the direction of its neighbours' scripts."""
    isolated = [format_html("<bdi>{}</bdi>", item) for item in items]
    return SafeString(words.listed(isolated) if isolated else "")


@register.filter
def signed(number: int) -> str:
    return f"+{points(number)}" if number > 0 else points(number)
