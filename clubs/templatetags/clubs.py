"""A person's clubs, on the pages of other apps."""

from typing import Any

from django import template

from accounts.models import User
from clubs.models import Member
from clubs.selectors import memberships
from clubs.services import departures

register = template.Library()


@register.simple_tag
def open_places(user: User) -> list[Member]:
    return list(memberships.places_of(user).filter(club__closed_at=None))


@register.inclusion_tag("clubs/_account_deletion.html")
def clubs_on_deleting(user: User) -> dict[str, Any]:
    return {"places": [(it, departures.heir(it.club, it)) for it in memberships.places_of(user)]}
