"""The nights that are coming, and the championships that someone has won."""

from typing import Any

from django import template

from accounts.models import User
from clubs.models import Club, Member
from clubs.presenters import championship_page, night_list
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


@register.inclusion_tag("clubs/championships/_titles.html")
def titles_of_member(member: Member) -> dict[str, Any]:
    return {"won": championship_page.won_by([member])}


@register.inclusion_tag("clubs/championships/_titles.html")
def titles_of_player(player: User, viewer: User) -> dict[str, Any]:
    """Only those won in a club that the viewer is in."""
    places = player.memberships.filter(
        club__in=viewer.memberships.filter(left_at=None).values("club")
    )
    return {"won": championship_page.won_by(list(places))}
