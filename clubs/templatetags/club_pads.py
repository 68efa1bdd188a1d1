"""A club's unfinished score pads on its page, and what a pad's page says of its season."""

from typing import Any

from django import template

from clubs.models import Club, ClubGame, Source
from clubs.selectors import pads
from scorepad.models import Pad
from scorepad.presenters import pad_list

register = template.Library()

MOST_SHOWN = 6


@register.inclusion_tag("clubs/pads/_on_club_page.html")
def pads_of(club: Club) -> dict[str, Any]:
    going = Pad.objects.filter(of_club__club=club, finished_at=None, closed_at=None)
    return {"pads": pad_list.shown(pad_list.newest_first(going)[:MOST_SHOWN])}


@register.inclusion_tag("clubs/pads/_closed_season.html")
def closed_season_notice(pad: Pad) -> dict[str, Any]:
    return {"season": pads.closed_season_of(pad) if pad.in_club else None}


@register.inclusion_tag("clubs/seasons/_not_counted.html")
def not_counted_notice(pad: Pad) -> dict[str, Any]:
    games = ClubGame.objects.filter(source=Source.PAD, source_id=pad.pk)
    return {"counted": games.first() if pad.in_club and pad.finished_at else None}
