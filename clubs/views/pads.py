"""The page that opens a score pad for a club, and lists the club's pads."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http import SignedInRequest
from clubs.forms.pads import ClubPadForm
from clubs.services import pads
from clubs.views.access import as_member
from clubs.views.pages import page
from core import form_keys
from core.access import Who, allow
from core.refusals import refusal_on
from games.catalogue import GAMES
from scorepad.models import Pad
from scorepad.presenters import pad_list
from scorepad.views.new import PADS_A_PAGE, game_and_model


@allow(Who.SIGNED_IN, "GET", "POST")
def club_pads(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    game, like = game_and_model(request)
    form = ClubPadForm(request, me.club, game, like)
    if form.is_valid():
        with refusal_on(form):
            pad = pads.open_pad(
                club_id=club_id,
                keeper=request.user,
                game=game.key,
                players=form.players,
                name=form.cleaned_data["name"],
                played_on=form.cleaned_data["played_on"],
                key=form_keys.of(request),
            )
            return redirect(pad)
    own = pad_list.newest_first(Pad.objects.filter(of_club__club=club_id))
    leaf = Paginator(own, PADS_A_PAGE).get_page(request.GET.get("page"))
    context = {"game": game, "games": GAMES.values(), "leaf": leaf, "pads": pad_list.shown(leaf)}
    return page(request, me, "pads/page", "pads", form=form, **context)
