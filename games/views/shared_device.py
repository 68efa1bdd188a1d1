"""A table on a device that several people use."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import pictures
from accounts.devices import Device
from accounts.http import SignedInRequest
from accounts.models import User
from core.access import Who, allow
from games.models import Status, Table
from games.selectors import access, shared_devices
from games.storage.snapshot import Player, Snapshot
from games.views.access import own_table
from games.views.actions import Reply, go


def sharers(request: SignedInRequest, snapshot: Snapshot) -> list[Player]:
    return shared_devices.sharers(snapshot, request.user.pk, Device(request).name)


def must_pass(request: SignedInRequest, snapshot: Snapshot, players: list[Player]) -> bool:
    staying = request.GET.get("stay", "")
    return shared_devices.must_pass(snapshot, request.user.pk, players, staying=staying)


@allow(Who.SIGNED_IN, "GET")
def curtain(request: SignedInRequest, table_id: int) -> HttpResponse:
    """The curtain, shown until someone takes the device. A separate page, so it holds no card."""
    snapshot = own_table(request, table_id)
    players, table_url = sharers(request, snapshot), reverse("table", args=[table_id])
    if not players or snapshot.status != Status.PLAYING:
        return go(request, table_url, Reply())
    next_up = shared_devices.awaited(snapshot, players)
    context = {
        "table_id": table_id,
        "title": snapshot.title,
        "version": snapshot.version,
        "next_up": next_up,
        "picture": pictures.url(next_up.picture) if next_up else "",
        "others": [player for player in players if player != next_up],
        "asked": shared_devices.asked(snapshot, players),
        "on_turn": shared_devices.on_turn(snapshot),
        "asker": None if snapshot.asker is None else snapshot.players[snapshot.asker],
        "next": f"{table_url}?stay={shared_devices.turn_mark(snapshot)}",
    }
    part = "_curtain" if request.htmx else "page"
    return render(request, f"games/curtain/{part}.html", context)


@allow(Who.SIGNED_IN, "GET", queue="moves")
def is_due(request: SignedInRequest, table_id: int) -> HttpResponse:
    """Whether the curtain should fall. The table's page asks after each change."""
    snapshot = own_table(request, table_id)
    return JsonResponse({"due": must_pass(request, snapshot, sharers(request, snapshot))})


def not_yours(request: SignedInRequest, table: Table | None) -> HttpResponse:
    """The 404 page. It reveals a private table only if it is meant for someone on this device."""
    others = Device(request).others
    meant = [it for it in others if table and _is_meant_for(table, it.user)]
    why = access.why_not_watching(table.pk, request.user.pk) if table else ""
    context = {"people": meant or others, "is_theirs": bool(meant), "why": why}
    return render(request, "games/not_yours.html", context, status=404)


def _is_meant_for(table: Table, user: User) -> bool:
    return table.seats.filter(user=user).exists() or access.may_come(table, user)
