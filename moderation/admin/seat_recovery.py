"""The page on which an admin lets a player back in."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts.http import SignedInRequest, next_url
from accounts.models import User
from accounts.services.seat_recovery import NOTHING_WAITS, choices, may_be_asked_for
from accounts.views.seat_recovery import tell_the_outcome
from core.refusals import refusal_told
from games.views.actions import whole_number
from moderation.models import Kind
from moderation.services import powers, seat_recovery


@require_http_methods(["GET", "HEAD", "POST"])
def let_back_in(request: SignedInRequest, user_id: int) -> HttpResponse:
    powers.check(request.user, Kind.LET_BACK_IN)
    player, onward = get_object_or_404(User, pk=user_id), next_url(request)
    if request.method != "POST":
        numbers = choices(player) if may_be_asked_for(player) else []
        context = {"player": player, "numbers": numbers, "nothing_waits": NOTHING_WAITS}
        return render(request, "moderation/let_back_in.html", context | {"next": onward})
    number = whole_number(request.POST.get("number", ""))
    with refusal_told(request):
        matched = seat_recovery.answer(player=player, by=request.user, number=number)
        tell_the_outcome(request, matched=matched, refused=number is None)
    return redirect(onward)
