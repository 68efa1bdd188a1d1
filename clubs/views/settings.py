"""An organiser's pages about the club as a whole."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest
from accounts.views.pages import get_or_post
from clubs.forms.club import SettingsForm
from clubs.services import clubs
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core import qr
from core.refusals import refusal_on, refusal_told
from games.catalogue import GAMES
from hosting import links


@get_or_post
@login_required
def settings(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form = SettingsForm(request, me.club)
    if form.is_valid():
        with refusal_on(form):
            clubs.configure(club_id=club_id, user=request.user, **form.settings())
            messages.success(request, "The club’s settings are saved.")
            return redirect(me.club)
    return page(request, me, "settings", "settings", form=form, games=GAMES.values())


@get_or_post
@login_required
def invite(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    if request.method == "POST":
        with refusal_told(request):
            clubs.replace_link(club_id=club_id, user=request.user, old=request.POST.get("old", ""))
            messages.success(request, "This is the new link. The old one no longer works.")
        return redirect(request.path)
    link = links.absolute(reverse("club-join", args=[me.club.token]), request)
    ways = {"link": link, "qr": qr.svg(link), "reach": links.reach(request)}
    return page(request, me, "invite", "members", **ways)


@require_POST
@login_required(redirect_field_name=None)
def close(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    with refusal_told(request):
        clubs.close(club_id=club_id, user=request.user)
    return redirect(me.club)


@require_POST
@login_required(redirect_field_name=None)
def reopen(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    with refusal_told(request):
        clubs.reopen(club_id=club_id, user=request.user)
        messages.success(request, "The club is open again.")
    return redirect(me.club)
