"""The form for a new table, which its host can open again, and for a set of rules by itself."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.http import SignedInRequest, next_url
from core import form_keys
from core.access import Who, allow
from core.refusals import refusal_on
from core.text import one_paragraph
from games.catalogue import GAMES
from games.forms import follow_ups, interview
from games.forms.rules import key_of
from games.forms.table import RulesForm, TableForm
from games.models import SavedRules, Status
from games.rules import house_rules
from games.rules.game import AnyGame, InvalidOptions
from games.services import double_taps, saved_rules, tables
from games.storage.snapshot import Snapshot
from games.views.access import own_table


@allow(Who.SIGNED_IN, "GET", "POST")
def new_table(request: SignedInRequest) -> HttpResponse:
    return _serve(request, _game_asked_for(request), None)


@allow(Who.SIGNED_IN, "GET", "POST")
def enter_rules(request: SignedInRequest) -> HttpResponse:
    """The page at `next` is told the saved set's key, as `rules`."""
    return _serve(request, _game_asked_for(request), None, RulesForm)


@allow(Who.SIGNED_IN, "GET", "POST")
def change_table(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot = own_table(request, table_id)
    if snapshot.status != Status.WAITING:
        messages.error(request, "The seats and rules can be changed only before the game starts.")
        return redirect("table", table_id)
    if snapshot.host_id != request.user.pk:
        raise PermissionDenied("Only the host can change the table.")
    return _serve(request, snapshot.game, snapshot)


@allow(Who.PROVED, "POST")
def replace_rules_link(request: SignedInRequest, saved_id: int) -> HttpResponse:
    old = one_paragraph(request.POST.get("old", ""))
    saved_rules.replace_link(user=request.user, saved_id=saved_id, old=old)
    return redirect(get_object_or_404(request.user.saved_rules, pk=saved_id))


@allow(Who.PROVED, "POST")
def forget_rules(request: SignedInRequest, saved_id: int) -> HttpResponse:
    saved_rules.forget(user=request.user, saved_id=saved_id)
    return redirect(next_url(request, "new-table"))


def _game_asked_for(request: SignedInRequest) -> AnyGame:
    game = GAMES.get(request.GET.get("game", next(iter(GAMES))))
    if game is None:
        raise Http404
    return game


def _serve(
    request: SignedInRequest,
    game: AnyGame,
    table: Snapshot | None,
    kind: type[TableForm] = TableForm,
) -> HttpResponse:
    start, editing = request.GET.get("rules", ""), "edit" in request.GET
    bound = partial(kind, game=game, user=request.user, table=table, start=start, editing=editing)
    form = bound(request.POST if request.method == "POST" else None)
    if "changed" in request.POST:
        form = bound(follow_ups.revised(form, request.POST["changed"]))
        form = bound(follow_ups.resized(form))
        return render(request, "games/setup/_rules.html", _rules_part(form, table))
    if form.is_valid():
        with refusal_on(form):
            return redirect(_save(request, form, table))
    context = {
        **_rules_part(form, table),
        "games": GAMES.values(),
        "saved": request.user.saved_rules.filter(game=game.key),
    }
    page = "rules" if kind is RulesForm else "page"
    return render(request, f"games/setup/{page}.html", context)


def _rules_part(form: TableForm, table: Snapshot | None) -> dict[str, Any]:
    game, unchanged = form.game, form.options() == form.chosen.options
    name = form.rules_name() or (form.chosen.name if unchanged else "House rules")
    try:
        parts = house_rules.sheet(game, game.load_options(form.options()), form.glossary)
    except InvalidOptions:
        parts = ()
    return {
        "form": form,
        "game": game,
        "interview": interview.of(form),
        "name": name,
        "parts": parts,
        "no_table": isinstance(form, RulesForm),
        "table": table,
    }


@transaction.atomic
def _save(request: SignedInRequest, form: TableForm, table: Snapshot | None) -> str:
    """Save the set of rules, and return where to go next."""
    user, game = request.user, form.game.key
    rules: dict[str, Any] = {"options": form.options(), "words": form.words()}
    if name := form.cleaned_data["save_as"]:
        saved = saved_rules.save(user=user, game=game, name=name, **rules)
        if form.cleaned_data["only_save"] and table is None:
            return _onward(request, saved)
    rules |= {"size": form.seats, "rules_name": form.rules_name()}
    if table is None:
        choices = {"game": game, **rules, **form.settings()}
        opened = double_taps.open_table(host=user, form_key=form_keys.of(request), **choices)
        return opened.get_absolute_url()
    tables.change_rules(table_id=table.id, user=user, **rules)
    tables.configure(table_id=table.id, user=user, **form.settings())
    return reverse("table", args=[table.id])


def _onward(request: SignedInRequest, saved: SavedRules) -> str:
    own_page = saved.get_absolute_url()
    way_back = next_url(request, own_page)
    if way_back == own_page:
        return own_page
    parts = urlsplit(way_back)
    query = QueryDict(parts.query, mutable=True)
    query["rules"] = key_of(saved)
    return parts._replace(query=query.urlencode()).geturl()
