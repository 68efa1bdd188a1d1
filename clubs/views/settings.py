"""An organiser's pages about the club as a whole."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.http import SignedInRequest
from clubs.forms.club import SettingsForm
from clubs.services import clubs
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.catalogue import GAMES
from hosting import links


@allow(Who.PROVED, "GET", "POST")
def settings(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form = SettingsForm(request, me.club)
    if form.is_valid():
        with refusal_on(form):
            told = clubs.configure(club_id=club_id, user=request.user, **form.settings())
            messages.success(request, "The club’s settings are saved.")
            return redirect(told or me.club)
    season = me.club.seasons.get(closed_at=None)
    return page(request, me, "settings", "settings", form=form, season=season, games=GAMES.values())


@allow(Who.PROVED, "GET", "POST")
def invite(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    if request.method == "POST":
        with refusal_told(request):
            clubs.replace_link(club_id=club_id, user=request.user, old=request.POST.get("old", ""))
            messages.success(request, "This is the new link. The old one no longer works.")
        return redirect(request.path)
    link = links.absolute(reverse("club-join", args=[me.club.token]), request)
    return page(request, me, "invite", "members", link=link)


@allow(Who.PROVED, "POST")
def close(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    with refusal_told(request):
        clubs.close(club_id=club_id, user=request.user)
    return redirect(me.club)


@allow(Who.PROVED, "POST")
def reopen(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    with refusal_told(request):
        clubs.reopen(club_id=club_id, user=request.user)
        messages.success(request, "The club is open again.")
    return redirect(me.club)
