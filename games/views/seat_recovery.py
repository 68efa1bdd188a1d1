"""That's me: asking, at a table's link, to be let back into one's seat."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import password_offer
from accounts.http import PageRequest
from accounts.models import ReturnRequest, User
from accounts.services import seat_recovery
from core import limits
from core.access import Who, allow
from core.refusals import refusal_told
from games.models import Purpose, Seat
from games.views.actions import Reply, go

_PAGE, _PART = "games/seat_recovery/page.html", "games/seat_recovery/_state.html"
# In the session: the id of the request that this browser made.
_ASKED = "return_request"


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def thats_me(request: PageRequest, token: str, user_id: int) -> HttpResponse:
    seats = Seat.objects.select_related("table", "user").filter(
        table__token=token, table__purpose=Purpose.ORDINARY
    )
    seat = next((it for it in seats if it.user_id == user_id), None)
    player = seat.user if seat and seat.table.is_unfinished else None
    if seat and request.user.pk == user_id:
        return go(request, seat.table.get_absolute_url(), Reply())
    if request.user.is_authenticated or not (
        seat and player and seat_recovery.may_be_asked_for(player)
    ):
        return go(request, reverse("join", args=[token]), Reply())

    asked = player.return_requests.filter(pk=request.session.get(_ASKED, 0)).first()
    context = {
        "table": seat.table,
        "player": player,
        "asked": asked,
        "minutes": seat_recovery.MINUTES,
    }
    if request.htmx and asked and asked.is_waiting:
        return HttpResponse(status=204)  # The page is asking whether anything has changed.
    if request.method != "POST":
        return render(request, _PART if request.htmx else _PAGE, context)
    if asked and (user := seat_recovery.spend(asked=asked)):
        del request.session[_ASKED]
        login(request, user)
        password_offer.owe(request)
        return redirect(seat.table)
    if "ask" in request.POST and not (asked and asked.is_waiting):
        with refusal_told(request):
            request.session[_ASKED] = _ask(request, player).pk
    return redirect(request.path)


def _ask(request: PageRequest, player: User) -> ReturnRequest:
    limits.spend("return", limits.client_address(request))
    limits.spend("return_name", player.pk)
    return seat_recovery.ask(user=player)
