"""A player's profile, and blocking them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.http import SignedInRequest, next_url
from accounts.models import User
from accounts.proof import has_no_password
from accounts.services import blocks
from core.access import Who, allow
from core.refusals import refusal_told
from games.models import Status, Table
from games.presenters import against_bots, career

GAMES_A_PAGE = 20


@allow(Who.SIGNED_IN, "GET")
def profile(request: SignedInRequest, user_id: int) -> HttpResponse:
    viewer, player = request.user, _in_sight(request, user_id)
    pages = Paginator(career.results(viewer, player), GAMES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "player": player,
        "careers": career.careers(viewer, player),
        "against_bots": against_bots.progress(viewer, player),
        "page": page,
        "history": career.past_games(viewer, list(page)),
        "shared_rooms": _shared_rooms(viewer, player),
        "have_met": career.have_met(viewer, player),
        "is_blocked": viewer.blocks.filter(blocked=player).exists(),
    }
    return render(request, "games/past/profile.html", context)


@allow(Who.PROVED, "POST", waive_proof=has_no_password)
def block(request: SignedInRequest, user_id: int) -> HttpResponse:
    player = _in_sight(request, user_id)
    rooms = _shared_rooms(request.user, player)
    with refusal_told(request):
        blocks.block(by=request.user, blocked=player)
        messages.success(request, f"You have blocked {player.name}. They are not told.")
        if rooms:
            return _after_parting(request, player, rooms)
    return redirect(next_url(request, "blocked"))


def _shared_rooms(one: User, other: User) -> list[Table]:
    """The waiting rooms that the two share, in which a block would separate them."""
    return list(Table.objects.filter(status=Status.WAITING).seating(one.pk).seating(other.pk))


def _after_parting(request: SignedInRequest, player: User, rooms: list[Table]) -> HttpResponse:
    hosted = [room for room in rooms if room.host_id == request.user.pk]
    if hosted:
        messages.info(request, f"{player.name} no longer has a seat at your table.")
    if len(hosted) < len(rooms):
        messages.info(request, "You have left the waiting room that you shared.")
    return redirect(hosted[0] if hosted else "home")


def _in_sight(request: SignedInRequest, user_id: int) -> User:
    """The player, or a 404 for a stranger, so that counting ids cannot list sign-in names."""
    player = get_object_or_404(User, pk=user_id)
    blocked = request.user.blocks.filter(blocked=player)
    if not career.may_see(request.user, player) and not blocked.exists():
        raise Http404
    return player
