"""Teach me: a game's lesson, to begin, carry on or look back on."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.http import PageRequest
from accounts.services import invitations
from core.access import Who, allow
from core.refusals import refusal_told
from games.catalogue import GAMES, LESSONS
from games.presenters import lesson_pages as presenter
from games.rules.words import listed
from games.services import lesson_tables
from games.views.actions import whole_number


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def learn(request: PageRequest, key: str) -> HttpResponse:
    if key not in LESSONS:
        raise Http404
    game, lesson, user = GAMES[key], LESSONS[key], request.user
    table_id = whole_number(request.GET.get("table", ""))
    if request.method == "POST":
        if not user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        with refusal_told(request):
            again = "again" in request.POST
            own = lesson_tables.begin(user=user, game=game, again=again, for_table=table_id)
            return redirect("table", own)
        return redirect(request.get_full_path())
    context = {"game": game, "lesson": lesson, "covers": listed(lesson.covers)}
    if user.is_authenticated:
        context |= presenter.contents(user, game, lesson, table_id)
    else:
        context["may_sign_up"] = invitations.may_sign_up(request)
    return render(request, "games/learn/page.html", context)
