"""What the page on how to play Hand and Foot says of the rules that may change by round."""

from django import template

from games.hand_and_foot.rules import sheet
from games.hand_and_foot.rules.choices import RULES
from games.hand_and_foot.rules.options import Options
from games.rules.glossary import USUAL
from games.rules.sheet import Grid

register = template.Library()


@register.simple_tag(takes_context=True)
def round_grids(context: template.Context, options: Options) -> list[Grid]:
    return sheet.grids(options, context.get("glossary") or USUAL)


@register.simple_tag
def every_round(options: Options) -> dict[str, int | None]:
    """Each such rule's value, or None if it does change."""
    return {it.key: sheet.steady(options, getattr(options, it.key)) for it in RULES if it.by_round}
