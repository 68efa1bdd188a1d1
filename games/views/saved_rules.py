"""A saved set of rules at its own link, where anyone may read, print and copy it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest
from core.access import Who, allow
from core.refusals import refusal_told
from games.catalogue import GAMES
from games.forms.rules import key_of
from games.models import SavedRules
from games.rules import glossary, house_rules
from games.services import saved_rules
from hosting import links


@allow(Who.ANYONE, "GET")
@never_cache
def read(request: HttpRequest, token: str) -> HttpResponse:
    saved = _shared(token)
    game = GAMES[saved.game]
    options, words = game.load_options(saved.options), glossary.of(game, saved.words)
    context = {
        "game": game,
        "name": saved.name,
        "parts": house_rules.sheet(game, options, words),
        "saved": saved,
        "own_key": key_of(saved) if saved.user_id == request.user.pk else "",
        "link": links.absolute(saved.get_absolute_url(), request),
    }
    return render(request, "games/rules/saved.html", context)


@allow(Who.SIGNED_IN, "GET", "POST")
def copy(request: SignedInRequest, token: str) -> HttpResponse:
    """Someone who had to sign in first comes back with a GET, which copies nothing."""
    original = _shared(token)
    if request.method != "POST":
        return redirect(original)
    with refusal_told(request):
        own = saved_rules.copy(user=request.user, original=original)
        messages.success(request, f"“{own.name}” is among your saved rules.")
        return redirect(own)
    return redirect(original)


def _shared(token: str) -> SavedRules:
    return get_object_or_404(SavedRules, token=token, game__in=GAMES, user__is_active=True)
