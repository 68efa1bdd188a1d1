"""The side panel for everything but the cards: pauses, nudges, stand-ins, leaving, a rematch."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.http import SignedInRequest
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_told
from games.forms.table_settings import SettingsForm
from games.models import Table
from games.presenters import manage_panel, questions
from games.selectors import access, waits
from games.services import absence, guests, last_round, redeals, rematches, tables
from games.storage import store
from games.storage.snapshot import Snapshot
from games.views import actions, shared_device
from games.views.access import own_table, visible_table
from games.views.actions import Handler, Reply


@allow(Who.SIGNED_IN, "GET")
def manage(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot = visible_table(request, table_id)
    if snapshot.deal is None:
        return redirect("table", table_id)
    return _panel(request, snapshot, None)


@allow(Who.SIGNED_IN, "POST")
def act(request: SignedInRequest, table_id: int, action: str) -> HttpResponse:
    own_table(request, table_id)
    reply = actions.attempt(request, table_id, HANDLERS, action)
    snapshot = store.load(table_id)
    if not snapshot.admits(request.user.pk):
        return actions.go(request, reverse("home"), reply)
    if snapshot.deal is None or not request.htmx:
        return actions.go(request, reverse("table", args=[table_id]), reply)
    return _panel(request, snapshot, reply)


@allow(Who.SIGNED_IN, "GET", "POST", come_back=False)
def table_questions(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot, reply = own_table(request, table_id), Reply()
    if request.method == "POST":
        reply = actions.attempt(request, table_id, ANSWERS, request.POST.get("answer", ""))
        snapshot = store.load(table_id)
    sharers = shared_device.sharers(request, snapshot)
    context = {**questions.contents(snapshot, request.user.pk, sharers), "reply": reply}
    return render(request, "games/panels/_questions.html", context)


@allow(Who.SIGNED_IN, "POST")
def stop_watching(request: SignedInRequest, table_id: int) -> HttpResponse:
    if Table.objects.filter(pk=table_id, watchers__user=request.user).exists():
        guests.stop_watching(table_id=table_id, user=request.user)
        return redirect(access.lobby_for(store.load(table_id), request.user) or "home")
    return redirect("home")


@allow(Who.SIGNED_IN, "POST")
def rematch(request: SignedInRequest, table_id: int) -> HttpResponse:
    own_table(request, table_id)
    with refusal_told(request):
        return redirect(rematches.rematch(table_id=table_id, user=request.user))
    return redirect("table", table_id)


def _panel(request: SignedInRequest, snapshot: Snapshot, reply: Reply | None) -> HttpResponse:
    context = manage_panel.contents(request, snapshot)
    context |= {"form": SettingsForm(table=snapshot), "reply": reply}
    return actions.panel(request, snapshot.id, "manage", "This table", context)


def _nudge(request: SignedInRequest, table_id: int) -> str:
    absence.nudge(table_id=table_id, user=request.user)
    player = waits.awaited_person(store.load(table_id))
    if player and player.user_id and not waits.can_be_reached(player.user_id):
        return (
            f"{player.name} cannot be reached from here, and will see your nudge on coming back."
            " You could send a text message."
        )
    return "Your nudge is on its way."


def _of_round(service: Callable[..., None]) -> Handler:
    def handle(request: SignedInRequest, table_id: int) -> None:
        number = actions.whole_number(request.POST.get("round", ""))
        if number is None:
            raise Refused("Say which round you mean.")
        service(table_id=table_id, user=request.user, number=number)

    return handle


def _configure(request: SignedInRequest, table_id: int) -> str:
    form = SettingsForm(request.POST)
    if not form.is_valid():
        raise Refused(actions.errors_of(form))
    tables.configure(table_id=table_id, user=request.user, **form.settings())
    return "The settings are saved."


def _set_bot_pace(request: SignedInRequest, table_id: int) -> None:
    bot_pace = request.POST.get("bot_pace", "")
    tables.set_bot_pace(table_id=table_id, user=request.user, bot_pace=bot_pace)


HANDLERS: dict[str, Handler] = {
    "agree": actions.plain(absence.agree_to_stand_in),
    "bot-pace": _set_bot_pace,
    "deal-again": _of_round(redeals.ask),
    "hand-on": actions.hand_on,
    "last-round": _of_round(last_round.agree),
    "play-on": _of_round(last_round.play_on),
    "hand-to-bot": actions.plain(absence.hand_to_bot),
    "invite": actions.invite,
    "leave": actions.leave,
    "nudge": _nudge,
    "pause": actions.plain(absence.pause),
    "replace-link": actions.replace_link,
    "resume": actions.plain(absence.resume),
    "settings": _configure,
    "take-back": actions.plain(absence.take_back),
}
ANSWERS = {name: HANDLERS[name] for name in ("agree", "last-round", "play-on")}
