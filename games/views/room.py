"""The waiting room, and what its buttons do."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import password_offer
from accounts.http import SignedInRequest
from core.access import Who, allow
from games.models import Status
from games.presenters import room
from games.services import seating, tables
from games.storage import store
from games.storage.snapshot import Snapshot
from games.views import actions
from games.views.access import own_table, visible_table
from games.views.actions import Handler, Reply, whole_number


def page(request: SignedInRequest, snapshot: Snapshot) -> HttpResponse:
    if snapshot.status != Status.WAITING:
        return render(request, "games/room/cancelled.html", {"snapshot": snapshot})
    more = {"snapshot": snapshot, "offer_safekeeping": password_offer.offer(request)}
    return render(request, "games/room/page.html", room.contents(request, snapshot) | more)


@allow(Who.SIGNED_IN, "GET")
def refresh(request: SignedInRequest, table_id: int) -> HttpResponse:
    return _answer(request, visible_table(request, table_id), None)


@allow(Who.SIGNED_IN, "POST")
def act(request: SignedInRequest, table_id: int, action: str) -> HttpResponse:
    own_table(request, table_id)
    reply = actions.attempt(request, table_id, HANDLERS, action)
    snapshot = store.load(table_id)
    if not snapshot.admits(request.user.pk):
        return actions.go(request, reverse("home"), reply)
    return _answer(request, snapshot, reply)


def _answer(request: SignedInRequest, snapshot: Snapshot, reply: Reply | None) -> HttpResponse:
    if snapshot.status != Status.WAITING or not request.htmx:
        return actions.go(request, reverse("table", args=[snapshot.id]), reply or Reply())
    context = {**room.contents(request, snapshot), "reply": reply}
    return render(request, "games/room/_room.html", context)


def _add_bot(request: SignedInRequest, table_id: int) -> None:
    seating.add_bot(table_id=table_id, user=request.user, level=request.POST.get("level", ""))


def _remove(request: SignedInRequest, table_id: int) -> None:
    seat_id = whole_number(request.POST.get("seat", "")) or 0
    seating.remove(
        table_id=table_id, user=request.user, seat_id=seat_id, reason=request.POST.get("reason", "")
    )


def _allow_back(request: SignedInRequest, table_id: int) -> str:
    removed_id = whole_number(request.POST.get("person", "")) or 0
    seating.allow_back(table_id=table_id, user=request.user, removed_id=removed_id)
    return "They can join again now, by the link or the code."


def _reorder(request: SignedInRequest, table_id: int) -> None:
    seat_ids = [whole_number(word) or 0 for word in request.POST.get("order", "").split()]
    seating.reorder(table_id=table_id, user=request.user, seat_ids=seat_ids)


HANDLERS: dict[str, Handler] = {
    "add-bot": _add_bot,
    "allow-back": _allow_back,
    "cancel": actions.plain(tables.cancel),
    "hand-on": actions.hand_on,
    "invite": actions.invite,
    "leave": actions.leave,
    "remove": _remove,
    "reorder": _reorder,
    "replace-link": actions.replace_link,
    "start": actions.plain(tables.start),
}
