"""The nights that are coming, on a club's page and on the home page."""

from typing import Any

from django import template

from accounts.models import User
from clubs.models import Club, Member
from clubs.presenters import night_list
from clubs.selectors import nights

SHOWN = 2

register = template.Library()


@register.simple_tag
def next_nights(club: Club, user: User) -> list[night_list.Line]:
    """The next few that are on, and any before them that is called off."""
    in_view = nights.in_view(club)
    on = [at for at, it in enumerate(in_view) if not it.called_off][:SHOWN]
    return night_list.lines(in_view[: on[-1] + 1 if on else SHOWN], user)


@register.inclusion_tag("clubs/nights/_on_home.html")
def nights_at_hand(places: list[Member], user: User) -> dict[str, Any]:
    return {"lines": night_list.lines(nights.at_hand([it.club_id for it in places]), user)}
