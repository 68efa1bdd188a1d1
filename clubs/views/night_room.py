"""The page for the names of a club's tables, and for who stays at one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http import SignedInRequest
from clubs.forms.seats import StayForm, TableNamesForm
from clubs.models.night import table_name
from clubs.services.nights import room
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core import person_names
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.views.actions import whole_number


@allow(Who.PROVED, "GET", "POST")
def tables(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    naming, stay = TableNamesForm(request, me.club), StayForm(request, me.club)
    if member_id := whole_number(request.POST.get("moves", "")):
        with refusal_told(request):
            room.set_stay(club_id=club_id, user=request.user, member_id=member_id, number=None)
            messages.success(request, "They will change tables like everyone else.")
        return redirect(request.path)
    if naming.is_valid():
        with refusal_on(naming):
            room.name_tables(club_id=club_id, user=request.user, names=naming.chosen())
            messages.success(request, "The tables have these names from the next seating.")
            return redirect(request.path)
    if stay.is_valid():
        with refusal_on(stay):
            room.set_stay(club_id=club_id, user=request.user, **stay.cleaned_data)
            messages.success(request, "They will stay at that table from the next seating.")
            return redirect(request.path)
    members = sorted(me.club.members.current(), key=lambda it: person_names.order(it.name))
    staying = [(it, table_name(me.club, it.stays_at)) for it in members if it.stays_at]
    return page(request, me, "nights/room", "settings", naming=naming, stay=stay, staying=staying)
