"""The home page, and what its buttons do."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.http import PageRequest, SignedInRequest
from accounts.services import invitations
from core.access import Who, allow
from games.catalogue import GAMES
from games.forms.code import CodeForm
from games.models import Table
from games.presenters import lobby, waiting_tables
from games.services import guests, play_now, seating
from games.views.actions import whole_number


@allow(Who.ANYONE, "GET")
@never_cache
def home(request: PageRequest) -> HttpResponse:
    context: dict[str, Any] = {"games": GAMES.values(), "code_form": CodeForm()}
    if request.user.is_authenticated:
        template = "games/home/_refresh.html" if request.htmx else "games/home/page.html"
        choices = play_now.choices_of(request.user)
        context["play_now"] = [(game, choices[key]) for key, game in GAMES.items()]
        return render(request, template, context | lobby.lists(request.user))
    if request.htmx:
        return HttpResponseClientRefresh()
    may_sign_up = invitations.may_sign_up(request)
    return render(request, "games/home/welcome.html", {**context, "may_sign_up": may_sign_up})


@allow(Who.ANYONE, "GET")
@never_cache
def tables_waiting(request: PageRequest) -> HttpResponse:
    """Polled by every other page. It never redirects, since the answer is not shown as a page."""
    if not request.user.is_authenticated:
        return HttpResponse(status=204)
    at = whole_number(request.GET.get("at", ""))
    notices = waiting_tables.notices(request.user.pk, at, studying="studying" in request.GET)
    return HttpResponse(render_to_string("games/_waiting_tables.html", {"notices": notices}))


@allow(Who.PROVED, "GET", "POST")
def bot_games(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/home/bot_games.html", lobby.bot_games(request.user))
    ticked = [pk for it in request.POST.getlist("table") if (pk := whole_number(it))]
    if not ticked:
        messages.error(request, "Tick the games that you want to clear away.")
        return redirect("bot-games")
    seating.leave_bot_games(user=request.user, table_ids=ticked)
    return redirect("home")


@allow(Who.SIGNED_IN, "POST")
def decline(request: SignedInRequest, table_id: int) -> HttpResponse:
    if Table.objects.filter(pk=table_id).exists():
        guests.decline(table_id=table_id, user=request.user)
    return redirect("home")
