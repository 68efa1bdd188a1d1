"""The list of one's clubs, a club's own page and its tables, and leaving it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.http import SignedInRequest
from accounts.views.pages import form_page
from clubs.forms.club import StartForm
from clubs.presenters import club_page
from clubs.selectors import memberships
from clubs.services import clubs, departures, tables
from clubs.views.access import as_member
from clubs.views.pages import page
from core import form_keys
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.views.actions import whole_number


@allow(Who.SIGNED_IN, "GET", "POST")
def own_clubs(request: SignedInRequest) -> HttpResponse:
    form = StartForm(request)
    if form.is_valid():
        with refusal_on(form):
            name, zone = form.cleaned_data["name"], timezone.get_current_timezone_name()
            key = form_keys.of(request)
            return redirect(clubs.start(user=request.user, name=name, time_zone=zone, form_key=key))
    return form_page(request, "clubs/list.html", form, places=memberships.places_of(request.user))


@allow(Who.SIGNED_IN, "GET")
def club(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    return page(request, me, "club", "club", **club_page.contents(me))


@allow(Who.SIGNED_IN, "GET")
def open_tables(request: SignedInRequest, club_id: int) -> HttpResponse:
    """The club's page asks for this part every few seconds."""
    me = as_member(request, club_id)
    if not request.htmx:
        return redirect(me.club)
    return page(request, me, "_tables", "club", **club_page.tables(me))


@allow(Who.SIGNED_IN, "POST")
def new_table(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    game, size = request.POST.get("game", ""), whole_number(request.POST.get("size", "")) or 0
    with refusal_told(request):
        opened = tables.open_table(
            club_id=club_id, host=request.user, game=game, size=size, form_key=form_keys.of(request)
        )
        return redirect(opened)
    return redirect(me.club)


@allow(Who.PROVED, "GET", "POST")
def leave(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    if request.method != "POST":
        return page(request, me, "leave", "members", heir=departures.heir(me.club, me))
    with refusal_told(request):
        departures.leave(club_id=club_id, user=request.user, deleting="delete" in request.POST)
        messages.success(request, f"You have left {me.club.name}.")
    return redirect("clubs")
