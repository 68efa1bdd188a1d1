"""The roster, a member's record, and the slips with their links."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.http import SignedInRequest
from clubs.presenters import member_page, roster_page
from clubs.services import stored_ratings
from clubs.views.access import as_member, as_organiser
from clubs.views.pages import page
from core import qr
from core.access import Who, allow
from games.views.actions import whole_number
from hosting import links


@allow(Who.SIGNED_IN, "GET")
def roster(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    return page(request, me, "members/roster", "members", **roster_page.contents(me.club))


@allow(Who.SIGNED_IN, "GET")
def member(request: SignedInRequest, club_id: int, member_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    shown = get_object_or_404(me.club.members.select_related("user"), pk=member_id)
    if shown.merged_into_id:
        return redirect("club-member", club_id, shown.merged_into_id)
    stored_ratings.catch_up(me.club)
    records = member_page.records(shown)
    return page(request, me, "members/member", "members", member=shown, records=records)


@allow(Who.PROVED, "GET")
def slips(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    waiting = me.club.members.exclude(token="")
    if "member" in request.GET:
        waiting = waiting.filter(pk=whole_number(request.GET["member"]) or 0)
    start = links.absolute("", request)
    shown = [(it, start + it.claim_path) for it in roster_page.by_name(waiting)]
    return page(request, me, "members/slips", "members", slips=shown)


@allow(Who.PROVED, "GET")
def qr_code(request: SignedInRequest, club_id: int, member_id: int) -> HttpResponse:
    """Serve a QR code as a separate image, so that a page of hundreds of slips loads quickly."""
    me = as_organiser(request, club_id)
    place = get_object_or_404(me.club.members.exclude(token=""), pk=member_id)
    drawing = qr.file(links.absolute(place.claim_path, request))
    return HttpResponse(drawing, content_type="image/svg+xml")
