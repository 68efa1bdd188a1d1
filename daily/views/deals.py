"""Playing a deal, and looking at how it went."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from accounts.http import SignedInRequest
from core.access import Who, allow
from core.refusals import refusal_told
from daily.models import Attempt, Deal, Profile, path_of
from daily.presenters import calendar_page, comparison, day_page, week_page
from daily.selectors import people, results
from daily.services import attempts
from daily.views.lookups import day_named, game_named
from games.models import Round
from games.presenters import past_round
from games.storage import store
from games.views.actions import whole_number
from hosting import links


@allow(Who.SIGNED_IN, "GET")
def index(request: SignedInRequest) -> HttpResponse:
    return render(request, "daily/index.html")


@allow(Who.SIGNED_IN, "GET", "POST")
def deal(request: SignedInRequest, key: str, on: str = "") -> HttpResponse:
    """A date's deal, by default today's. A POST begins it, or goes on with it."""
    user, game, day = request.user, game_named(key), day_named(on)
    if request.method == "POST":
        with refusal_told(request):
            attempt = attempts.begin(user=user, game=game, day=day)
            if not attempt.finished_at:
                return redirect("table", attempt.table_id)
        return redirect(path_of(key, day))
    if request.htmx and "par" in request.GET:  # The results, which ask until par is known.
        is_known = Deal.objects.filter(game=key, day=day, par__isnull=False).exists()
        return HttpResponseClientRefresh() if is_known else HttpResponse(status=204)
    context = day_page.contents(user, game, day)
    if "lines" in context:
        profile, _ = Profile.objects.get_or_create(user=user)
        path = reverse("daily-link", args=[profile.token, key, day.isoformat()])
        context |= {
            "is_private": profile.private,
            "link": links.absolute(path, request),
            "saying": "\n".join(day_page.share_lines(context["own"], context["streak"].current)),
        }
    return render(request, "daily/day.html", context)


@allow(Who.SIGNED_IN, "GET")
def from_table(request: SignedInRequest, table_id: int) -> HttpResponse:
    return redirect(get_object_or_404(Attempt, table=table_id, user=request.user).deal)


@allow(Who.SIGNED_IN, "GET")
def play_of(
    request: SignedInRequest, key: str, on: str, user_id: int, number: int | None = None
) -> HttpResponse:
    """Step through someone's play. With no round, go to where it first differed from one's own."""
    shown = results.open_to(request.user).at(key, day_named(on)).select_related("deal", "user")
    theirs, own = get_object_or_404(shown, user=user_id), shown.get(user=request.user)
    if theirs.table_id is None:
        raise Http404
    partings = comparison.partings(own.table_id, theirs.table_id) if own.table_id else []
    if number is None:
        first = partings[0] if partings else comparison.Parting(0, 0)
        args = [key, on, user_id, first.number]
        return redirect(reverse("daily-round", args=args, query={"move": first.at}))
    snapshot = store.load(theirs.table_id)
    if number >= len(snapshot.finished):
        raise Http404
    played = Round.objects.get(table=snapshot.id, number=number)
    step = past_round.step(snapshot, played, whole_number(request.GET.get("move", "")) or 0)
    context = {"snapshot": snapshot, "round": played, **step}
    if request.htmx:
        return render(request, "games/past/_step.html", context)
    starts = {it.number: it.at for it in partings}
    context |= {
        "theirs": theirs,
        "can_compare": own.table_id,
        "starts": [(it.number, starts.get(it.number, 0)) for it in snapshot.finished],
    }
    for parting in partings:
        if parting.number == number and own.table_id:
            context["parting"] = parting
            context["moves"] = [comparison.told(it, parting) for it in (own.table_id, snapshot.id)]
    return render(request, "daily/play.html", context)


@allow(Who.SIGNED_IN, "GET")
def calendar(request: SignedInRequest, key: str) -> HttpResponse:
    within = day_named(request.GET.get("of", ""))
    context = calendar_page.contents(request.user, game_named(key), within)
    return render(request, "daily/calendar.html", context)


@allow(Who.SIGNED_IN, "GET")
def week(request: SignedInRequest, key: str, club_id: int | None = None) -> HttpResponse:
    clubs = {it.pk: it for it in people.clubs_of(request.user).order_by("pk")}
    if club_id is not None and club_id not in clubs:
        raise Http404
    within, club = day_named(request.GET.get("of", "")), clubs.get(club_id or 0)
    context = week_page.contents(request.user, game_named(key), within, club)
    return render(request, "daily/week.html", context | {"clubs": clubs.values()})
