"""A player's profile."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest
from accounts.models import User
from games.pages import career, lobby

GAMES_A_PAGE = 20


@require_safe
@never_cache
@login_required
def profile(request: SignedInRequest, user_id: int) -> HttpResponse:
    viewer, player = request.user, get_object_or_404(User, pk=user_id)
    if not career.may_see(viewer, player):
        raise Http404
    pages = Paginator(career.finished_tables(viewer, player), GAMES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    tables = list(page)
    lobby.fetch_seats(tables)
    context = {
        "player": player,
        "careers": career.careers(viewer, player),
        "page": page,
        "history": [
            (lobby.Listing(table, player.pk), lobby.Listing(table, viewer.pk).own is not None)
            for table in tables
        ],
        "have_met": career.have_met(viewer, player),
        "is_blocked": viewer.blocks.filter(blocked=player).exists(),
    }
    return render(request, "games/past/profile.html", context)
