"""A season's games, and an organiser's say in which of them count."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.http import SignedInRequest
from clubs.forms.seasons import VoidForm
from clubs.models import ClubGame, Member
from clubs.presenters import past_games
from clubs.services import results
from clubs.views.access import as_member, as_organiser
from clubs.views.pages import page
from clubs.views.seasons import season_of
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told

GAMES_A_PAGE = 20
SCORES_IN = "That game’s scores are no longer left out for being short."
SCORES_OUT = "That game’s scores are left out of Average and Best."


@allow(Who.SIGNED_IN, "GET")
def games(request: SignedInRequest, club_id: int, season_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    season = season_of(me, season_id)
    latest = season.games.order_by("-played_at", "-pk")
    leaf = Paginator(latest, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"season": season, "leaf": leaf, "games": past_games.shown(leaf)}
    return page(request, me, "seasons/games", "standings", **context)


@allow(Who.PROVED, "GET", "POST")
def void(request: SignedInRequest, club_id: int, game_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    game = _game(me, game_id)
    form = VoidForm(request, initial={"reason": game.void_reason})
    if form.is_valid():
        with refusal_on(form):
            reason = form.cleaned_data["reason"]
            results.void(club_id=club_id, user=request.user, game_id=game_id, reason=reason)
            messages.success(request, "That game no longer counts.")
            return redirect("club-games", club_id, game.season_id)
    [shown] = past_games.shown([game])
    return page(request, me, "seasons/void", "standings", form=form, it=shown)


@allow(Who.PROVED, "POST")
def count_again(request: SignedInRequest, club_id: int, game_id: int) -> HttpResponse:
    game = _game(as_organiser(request, club_id), game_id)
    with refusal_told(request):
        if scores := request.POST.get("scores"):
            allowed = scores == "in"
            results.allow_scores(
                club_id=club_id, user=request.user, game_id=game_id, allowed=allowed
            )
            messages.success(request, SCORES_IN if allowed else SCORES_OUT)
        else:
            results.void(club_id=club_id, user=request.user, game_id=game_id, reason="")
            messages.success(request, "That game now counts.")
    return redirect("club-games", club_id, game.season_id)


def _game(me: Member, game_id: int) -> ClubGame:
    return get_object_or_404(ClubGame, season__club=me.club_id, pk=game_id)
