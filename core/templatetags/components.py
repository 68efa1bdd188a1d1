"""The tags that every template has without loading them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from core.numbers import points, signed

MOST_ROOMY_COLUMNS = 4
LETTERS_ACROSS_A_PHONE = 28

register = template.Library()
register.filter(points)
register.filter(signed)


@register.simple_block_tag(takes_context=True)
def confirm(
    context: Context, content: str, route: str = "", *args: object, **options: object
) -> SafeString:
    """Asks "Are you sure?". It posts to `route`, or without one belongs to the enclosing form.

    The content is a <summary>, then what will happen. The two templates list the options.
    """
    summary, end, outcome = content.partition("</summary>")
    body = render_to_string("components/confirm_body.html", {"outcome": outcome, **options})
    if route:
        body = post_form(context, body, reverse(route, args=args), live="live" in options)
    values = {"summary": summary + end, "body": body, **options}
    return render_to_string("components/confirm.html", values)


@register.simple_tag(takes_context=True)
def form_key(context: Context) -> SafeString:
    """See `core.form_keys`. A live part that is redrawn between two taps keeps its first key."""
    field = '<input type="hidden" name="key" value="{}" hx-morph-skip>'
    return format_html(field, context["csrf_token"])  # Django masks it afresh for each request.


def post_form(context: Context, content: str, url: str, *, live: bool) -> SafeString:
    """A `live` form is posted by htmx, and answered in the enclosing live part."""
    values = {"url": url, "token": context["csrf_token"], "content": content, "live": live}
    return render_to_string("components/form.html", values)


@register.simple_block_tag(takes_context=True)
def act(context: Context, content: str, route: str, *args: object) -> SafeString:
    """A form that htmx posts, answered in the enclosing live part. It works without htmx too."""
    return post_form(context, content, reverse(route, args=args), live=True)


@register.filter
def names(items: Iterable[object]) -> SafeString:
    """`A, B and C`, each name isolated so that right-to-left scripts do not reorder the list."""
    return SafeString(get_text_list([format_html("<bdi>{}</bdi>", it) for it in items], "and"))


@register.filter
def nth(items: Sequence[object], place: int) -> object:
    return items[place]


@register.filter
def sheet_classes(sides: Sequence[Mapping[str, Any]]) -> str:
    """A score sheet's classes, by the room that its columns need. See score-sheet.css."""
    longest = max(len(word) for side in sides for word in side["name"].split())
    if len(sides) > MOST_ROOMY_COLUMNS:
        return "score-sheet crowded wide"
    return "score-sheet wide" if longest * len(sides) > LETTERS_ACROSS_A_PHONE else "score-sheet"
