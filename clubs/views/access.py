"""The access helpers of every view of a club. Each gives the viewer's own place, with its club."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.http import SignedInRequest
from clubs.models import Member, Night


def as_member(request: SignedInRequest, club_id: int) -> Member:
    """The viewer's membership. Anyone else gets a 404."""
    places = Member.objects.current().select_related("club")
    me = places.filter(club__pk=club_id, user=request.user).first()
    if me is None:
        raise Http404
    return me


def as_organiser(request: SignedInRequest, club_id: int) -> Member:
    me = as_member(request, club_id)
    if not me.is_organiser:
        raise PermissionDenied("Only an organiser of the club can do that.")
    return me


def night_of(me: Member, night_id: int) -> Night:
    return get_object_or_404(me.club.nights.all(), pk=night_id)
