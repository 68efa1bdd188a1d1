"""A person's pads, on the home page."""

from typing import Any

from django import template

from accounts.models import User
from scorepad import access
from scorepad.presenters import pad_list

register = template.Library()

MOST_ON_HOME = 4


@register.inclusion_tag("scorepad/_on_home.html")
def own_pads(user: User) -> dict[str, Any]:
    going = access.readable(user).filter(keeper=user, finished_at=None, closed_at=None)
    return {"pads": pad_list.shown(pad_list.newest_first(going)[:MOST_ON_HOME])}
