"""A game's rules, open to all. Opened from a table, they are that table's own."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from core.access import Who, allow
from core.errors import NoSuchTable
from games.catalogue import GAMES
from games.models import Table
from games.presenters import rules_summary
from games.rules import glossary, house_rules
from games.selectors import access
from games.storage import store
from games.storage.snapshot import Snapshot
from games.views.actions import whole_number


@allow(Who.ANYONE, "GET")
def rules(request: HttpRequest, key: str) -> HttpResponse:
    context = _asked_for(request, key)
    described = context["game"], context["options"], context["glossary"]
    context |= {
        "differences": house_rules.differences(*described),
        "every_rule": rules_summary.every_rule(*described),
        "presets": [(it, context["glossary"].say(it.about)) for it in context["game"].presets],
    }
    return render(request, f"{key}/how_to_play.html", context)


@allow(Who.ANYONE, "GET")
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "games/rules/sheet.html", _asked_for(request, key))


def _asked_for(request: HttpRequest, key: str) -> dict[str, Any]:
    """The rules of a table, or of a preset, or else the default ones."""
    game = GAMES.get(key)
    if game is None:
        raise Http404
    snapshot, way_back = _table_asked_for(request, key)
    preset = next(
        (it for it in game.presets if it.key == request.GET.get("preset")), game.presets[0]
    )
    if snapshot:
        name, options, words = rules_summary.name_of(snapshot), snapshot.options, snapshot.glossary
    else:
        name, options = preset.name, game.load_options(dict(preset.options))
        words = glossary.of(game, preset.words)
    return {
        "game": game,
        "snapshot": snapshot,
        "way_back": way_back,
        "preset": preset,
        "query": request.GET.urlencode() if snapshot else f"preset={preset.key}",
        "name": name,
        "options": options,
        "glossary": words,
        "parts": house_rules.sheet(game, options, words),
    }


def _table_asked_for(request: HttpRequest, key: str) -> tuple[Snapshot | None, str]:
    """The table, and the link back: its page, or its invitation for someone not yet seated."""
    tables, user = Table.objects.filter(game=key), request.user
    token = request.GET.get("invitation", "")
    invited = tables.ordinary().filter(token=token)
    if token.isprintable() and (table := invited.first() if token else None):
        return store.load(table.pk), reverse("join", args=[token])
    table_id = whole_number(request.GET.get("table", ""))
    if table_id is None or not user.is_authenticated:
        return None, ""
    with suppress(NoSuchTable):
        snapshot = store.load(table_id)
        if snapshot.game.key == key and snapshot.admits(user.pk):
            return snapshot, reverse("table", args=[table_id])
    table = tables.filter(pk=table_id).first()
    if table and access.may_come(table, user):
        return store.load(table_id), reverse("table-join", args=[table_id])
    return None, ""
