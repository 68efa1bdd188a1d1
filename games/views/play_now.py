"""A game against bots in one tap, and the choices behind it."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.http import SignedInRequest
from core import form_keys
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_told
from games.catalogue import GAMES
from games.forms.play_now import PlayNowForm
from games.models import PlayNowChoices
from games.services import play_now
from games.views import actions
from games.views.actions import Reply


@allow(Who.SIGNED_IN, "POST")
def deal(request: SignedInRequest) -> HttpResponse:
    with refusal_told(request):
        choices = _remember(request, request.POST.get("game", ""))
        return redirect(play_now.deal(choices, form_key=form_keys.of(request)))
    return redirect("home")


@allow(Who.SIGNED_IN, "GET", "POST", come_back=False)
def choose(request: SignedInRequest, key: str) -> HttpResponse:
    """A part of the home page."""
    if key not in GAMES:
        raise Http404
    try:
        made = _remember(request, key) if request.method == "POST" else None
    except Refused as refusal:
        return actions.go(request, reverse("home"), Reply(str(refusal), refused=True))
    if not request.htmx:
        return redirect("home")
    form = PlayNowForm(game=GAMES[key], user=request.user)
    return render(request, "games/home/_choices.html", {"form": form, "choices": made})


def _remember(request: SignedInRequest, key: str) -> PlayNowChoices:
    if key not in GAMES:
        raise Refused("There is no such game here.")
    form = PlayNowForm(request.POST, game=GAMES[key], user=request.user)
    if not form.is_valid():
        raise Refused(actions.errors_of(form))
    return play_now.remember(user=request.user, game=key, **form.choices())
