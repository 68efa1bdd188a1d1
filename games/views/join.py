"""Coming to a table: by its link, by its code, or because it is listed or one is invited."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from accounts import visitors
from accounts.forms.entrance import NameAloneForm
from accounts.http import SignedInRequest
from accounts.models import User
from accounts.services import invitations
from core import limits
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_told
from games.forms.code import CodeForm
from games.models import Status, Table
from games.presenters import join_page
from games.selectors import access, codes
from games.services import guests, seating
from games.views.actions import whole_number

# In the visitor's cookie: the link that this browser was shown while nobody was signed in.
_ON_THE_WAY = "joining"


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def by_code(request: HttpRequest) -> HttpResponse:
    form, status = CodeForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            _count_guess(request)
        except limits.LimitReached as reached:
            form.add_error("code", str(reached))
            status = 429
        else:
            if table := codes.find(form.cleaned_data["code"]):
                return redirect("join", table.token)
            form.add_error("code", "No table has that code. Check it with the host.")
    return render(request, "games/join/code.html", {"code_form": form}, status=status)


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    table = Table.objects.ordinary().filter(token=token).first()
    if table is None:
        return render(request, "games/join/unknown.html", {"code_form": CodeForm()}, status=404)
    if "shown" in request.GET:
        return _any_change(request, table, request.user if request.user.is_authenticated else None)
    if request.user.is_authenticated:
        return _offer(request, table, request.user)
    if table.is_unfinished:
        invitations.mark_invited(request, token)
    visitors.memory(request)[_ON_THE_WAY] = token
    context: dict[str, Any] = {
        "next": reverse("join-arrive", args=[token]),
        "may_sign_up": invitations.may_sign_up(request),
        "form": NameAloneForm(request, answered=False),
    }
    return render(request, "games/join/page.html", context | join_page.contents(table, None))


@allow(Who.ANYONE, "GET")
@require_GET
@never_cache
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    """Where signing in from a link leads. Only the browser that set out from it is let in.

    `to` is what the visitor asked for: `seat` or `watch`. Someone who only signed in is asked next,
    unless a seat in a waiting room is all that there is to come for.
    """
    if (
        not request.user.is_authenticated
        or visitors.memory(request).pop(_ON_THE_WAY, None) != token
    ):
        return redirect("join", token)
    table = Table.objects.ordinary().filter(token=token).first()
    if table is None:
        return redirect("join", token)
    user, wish = request.user, request.GET.get("to")
    only_a_seat = table.status == Status.WAITING and not table.spectators
    try:
        if wish == "watch":
            guests.watch(table_id=table.pk, user=user)
        elif only_a_seat or (wish == "seat" and len(access.free_seats(table, user)) <= 1):
            seating.join(table_id=table.pk, user=user)
        elif not table.seats.filter(user=user).exists():
            return redirect("join", token)
    except Refused:
        return redirect("join", token)  # That page says what stands in the way.
    return redirect(table)


@allow(Who.SIGNED_IN, "GET", "POST")
def by_welcome(request: SignedInRequest, table_id: int) -> HttpResponse:
    table, user = Table.objects.filter(pk=table_id).first(), request.user
    if table and table.seats.filter(user=user).exists():
        return redirect(table)
    if table is None or not access.may_come(table, user):
        raise Http404
    return (_any_change if "shown" in request.GET else _offer)(request, table, user)


def _any_change(request: HttpRequest, table: Table, user: User | None) -> HttpResponse:
    """Polled by a page that offers no seat, which reloads once the answer differs."""
    same = request.GET["shown"] == join_page.contents(table, user)["standing"]
    return HttpResponse(status=204) if same else HttpResponseClientRefresh()


def _offer(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/join/page.html", join_page.contents(table, user))
    with refusal_told(request):
        if "watch" in request.POST:
            guests.watch(table_id=table.pk, user=user)
        else:
            position = whole_number(request.POST.get("position", ""))
            seating.join(table_id=table.pk, user=user, position=position)
        return redirect(table)
    return redirect(request.path)


def _count_guess(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        limits.spend("table_code", request.user.pk)
    limits.spend("table_code_address", limits.client_address(request))
