"""Importing a list of people or of past scores: show it in a grid, ask, and then save."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http import SignedInRequest
from clubs.forms.lists import ImportSeasonForm, ListForm
from clubs.lists import roster, score_columns
from clubs.models import ScoreImport
from clubs.presenters import list_grid, season_page
from clubs.selectors import import_plans
from clubs.services import locks, roster_imports, score_imports
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_on, refusal_told
from games.rules.words import counted
from games.views.actions import whole_number


@allow(Who.PROVED, "GET", "POST")
def add_members(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form = ListForm(request, roster)
    context: dict[str, Any] = {}
    if form.is_valid() and form.grid and "save" in request.POST and "grid" in request.POST:
        with refusal_on(form):
            added = roster_imports.save(club_id=club_id, user=request.user, grid=form.grid)
            done = f"Added {counted(added, 'name')} to the roster."
            messages.success(request, done if added else "Those names are on the roster.")
            return redirect("club-members", club_id)
    if form.grid:
        plan = roster_imports.plan(me.club, form.grid)
        context = {"plan": plan, **list_grid.shown(form, plan.review)}
    return page(request, me, "lists/members", "members", form=form, **context)


@allow(Who.PROVED, "GET", "POST")
def import_scores(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form = ListForm(request, score_columns)
    is_valid = form.is_valid()
    if not form.grid:
        earlier = ScoreImport.objects.filter(season__club=club_id).select_related("season")
        imports = earlier.annotate(count=Count("games")).order_by("-pk")
        return page(request, me, "lists/scores", "standings", form=form, imports=imports)
    plan = import_plans.plan(me.club, form.grid)
    where = ImportSeasonForm(request, locks.open_season(me.club), is_totals=plan.is_totals)
    context = {"plan": plan, "where": where, **list_grid.shown(form, plan.review)}
    if is_valid and plan.review.is_settled and (season := where.chosen):
        with refusal_on(form):
            if plan.games or plan.lines:
                score_imports.check_season(me.club, plan, season)
            context["season"] = season
            context["boards"] = season_page.boards_with(season, plan)
            context |= {"seen": where.terms, "measures": season_page.COLUMNS}
            if "save" in request.POST:
                if form.was_edited or request.POST["save"] != where.terms:
                    raise Refused("You made changes. Look over the standings again, then import.")
                plan = score_imports.save(
                    club_id=club_id, user=request.user, grid=form.grid, season=season
                )
                if not plan.games and not plan.lines:
                    messages.success(request, "The club has all of those scores.")
                    return redirect("club-standings", club_id)
                messages.success(request, f"The scores are in {season.name}.")
                return redirect(season)
    return page(request, me, "lists/scores", "standings", form=form, **context)


@allow(Who.PROVED, "POST")
def undo_import(request: SignedInRequest, club_id: int) -> HttpResponse:
    as_organiser(request, club_id)
    with refusal_told(request):
        import_id = whole_number(request.POST.get("import", "")) or 0
        score_imports.undo(club_id=club_id, user=request.user, import_id=import_id)
        messages.success(request, "That import is undone.")
    return redirect("club-import", club_id)
