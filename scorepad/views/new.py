"""The page that opens a pad, and lists a person's pads."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http import SignedInRequest
from accounts.views.pages import form_page
from core import form_keys
from core.access import Who, allow
from core.refusals import refusal_on
from games.catalogue import GAMES
from games.rules.game import AnyGame
from scorepad import access
from scorepad.forms.pad import NewPadForm
from scorepad.models import Pad
from scorepad.presenters import pad_list
from scorepad.services import new_pad

PADS_A_PAGE = 12


@allow(Who.SIGNED_IN, "GET", "POST")
def pads(request: SignedInRequest) -> HttpResponse:
    game, like = game_and_model(request)
    form = NewPadForm(request, game, like)
    if form.is_valid():
        with refusal_on(form):
            return redirect(_open(request, form))
    kept = pad_list.newest_first(access.readable(request.user).filter(keeper=request.user))
    leaf = Paginator(kept, PADS_A_PAGE).get_page(request.GET.get("page"))
    context = {"game": game, "games": GAMES.values(), "leaf": leaf, "pads": pad_list.shown(leaf)}
    return form_page(request, "scorepad/new.html", form, **context)


def game_and_model(request: SignedInRequest) -> tuple[AnyGame, Pad | None]:
    """The game that the address asks for, and any pad on which "Play again" was pressed."""
    asked = request.GET.get("like", "")
    is_id = asked.isdecimal() and len(asked) < 19
    like = access.readable(request.user).filter(pk=int(asked)).first() if is_id else None
    key = like.game if like else request.GET.get("game", "")
    return GAMES.get(key, next(iter(GAMES.values()))), like


def _open(request: SignedInRequest, form: NewPadForm) -> Pad:
    chosen = form.sets[form.cleaned_data["rules"]]
    return new_pad.open_pad(
        keeper=request.user,
        game=form.game.key,
        names=form.names,
        options=chosen.options,
        words=chosen.words,
        rules_name=chosen.name,
        name=form.cleaned_data["name"],
        key=form_keys.of(request),
    )
