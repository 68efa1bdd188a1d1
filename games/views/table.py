"""A table's own page, and the requests that it makes besides its socket's."""

from django.contrib.auth.decorators import login_required
from django.db import Error as DatabaseError
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import SignedInRequest
from games.live import frames, messages
from games.rules.game import Json
from games.services import advice, playing
from games.services.errors import Refused
from games.views.access import visible_table


@require_safe
@never_cache
@login_required
def table(request: SignedInRequest, table_id: int) -> HttpResponse:
    user = request.user
    snapshot = visible_table(request, table_id)
    context = {
        "snapshot": snapshot,
        "screen": mark_safe(frames.screen(snapshot, user.pk)["html"]),
        "seat": snapshot.seat_of(user.pk),
    }
    return render(request, "games/table.html", context)


@require_POST
@login_required
def move(request: SignedInRequest, table_id: int) -> HttpResponse:
    """A move, for when the socket is down."""
    user_id = request.user.pk
    message: Json = {}
    try:
        message = messages.read(request.body)
        reply = messages.play(table_id, user_id, message)
    except Refused as refusal:
        reply = messages.refused(message, refusal)
    except DatabaseError:
        return JsonResponse(messages.not_saved(message))
    screen = frames.screen(visible_table(request, table_id), user_id)
    return JsonResponse({**reply, "screen": screen})


@require_safe
@never_cache
@login_required
def hint(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot = visible_table(request, table_id)
    try:
        decision = advice.hint(snapshot, request.user.pk)
    except Refused as refusal:
        return JsonResponse({"refused": str(refusal)})
    return JsonResponse(
        {"version": snapshot.version, "move": decision.move, "reason": decision.reason}
    )


@require_POST
@login_required
def dismiss(request: SignedInRequest, table_id: int) -> HttpResponse:
    try:
        number = int(request.POST.get("round", ""))
        playing.dismiss_result(table_id=table_id, user_id=request.user.pk, number=number)
    except (ValueError, Refused):
        raise Http404 from None
    return HttpResponse(status=204)
