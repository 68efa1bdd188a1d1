"""Standings, on the page and as a file, and what an organiser does to a season."""

import codecs
import re

from defusedcsv import csv
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.http import SignedInRequest
from clubs.forms.seasons import NextSeasonForm, SeasonForm
from clubs.models import Member, Season
from clubs.presenters import season_page, season_workbook
from clubs.services import seasons
from clubs.views.access import as_member, as_organiser
from clubs.views.pages import page
from core import limits
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.catalogue import GAMES

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def season_of(me: Member, season_id: int | None) -> Season:
    """The season with this id, or the open one if there is no id."""
    wanted = {"closed_at": None} if season_id is None else {"pk": season_id}
    return get_object_or_404(me.club.seasons.all(), **wanted)


@allow(Who.SIGNED_IN, "GET")
def standings(request: SignedInRequest, club_id: int, season_id: int | None = None) -> HttpResponse:
    me = as_member(request, club_id)
    season = season_of(me, season_id)
    boards = season_page.boards(season)
    asked = [it for it in boards if it.game.key == request.GET.get("game")]
    context = {
        "season": season,
        "boards": boards,
        "board": next(iter(asked or boards), None),
        "columns": season_page.COLUMNS,
        "seasons": season_page.roll_of_honour(me.club),
    }
    return page(request, me, "seasons/standings", "standings", **context)


@allow(Who.SIGNED_IN, "GET")
def download(request: SignedInRequest, club_id: int, season_id: int, game: str) -> HttpResponse:
    me = as_member(request, club_id)
    season = season_of(me, season_id)
    if game not in GAMES:
        raise Http404
    played = (it for it in season_page.boards(season) if it.game.key == game)
    name = slugify(f"{me.club.name} {season.name} {game}", allow_unicode=True)
    # Without a byte-order mark, Excel reads the file in the system's legacy encoding.
    response = HttpResponse(codecs.BOM_UTF8, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    board = next(played, season_page.Board(GAMES[game], []))
    csv.writer(response).writerows(season_page.spreadsheet(board))
    return response


@allow(Who.SIGNED_IN, "GET")
def workbook(request: SignedInRequest, club_id: int, season_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    season = season_of(me, season_id)
    with refusal_told(request):
        limits.spend("roster", str(request.user.pk))
        name = slugify(f"{me.club.name} {season.name}", allow_unicode=True) or "season"
        response = HttpResponse(season_workbook.content(season), content_type=WORKBOOK)
        response["Content-Disposition"] = content_disposition_header(True, f"{name}.xlsx") or ""
        return response
    return redirect(season)


@allow(Who.PROVED, "GET", "POST")
def settings(request: SignedInRequest, club_id: int, season_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    season = season_of(me, season_id)
    initial = {it: getattr(season, it) for it in SeasonForm.field_order}
    form = SeasonForm(request, initial=initial | SeasonForm.showing(season.tie_breaks))
    if form.is_valid():
        with refusal_on(form):
            terms = {it: form.cleaned_data[it] for it in initial}
            terms["tie_breaks"] = form.tie_breaks
            seasons.configure(club_id=club_id, user=request.user, season_id=season_id, **terms)
            return redirect(season)
    if season.closed_at and not form.is_bound:
        return redirect(season)
    return page(request, me, "seasons/settings", "settings", form=form, season=season)


@allow(Who.PROVED, "GET", "POST")
def close(request: SignedInRequest, club_id: int, season_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    season = season_of(me, season_id)
    if season.closed_at:
        return redirect(season)
    form = NextSeasonForm(request, initial={"next_name": _following(season.name)})
    if form.is_valid():
        with refusal_on(form):
            name = form.cleaned_data["next_name"]
            seasons.close(club_id=club_id, user=request.user, season_id=season_id, next_name=name)
            messages.success(request, f"{season.name} is closed. New games count in {name}.")
            return redirect(season)
    context = {"season": season, "boards": season_page.boards(season)}
    return page(request, me, "seasons/close", "settings", form=form, **context)


def _following(name: str) -> str:
    """Suggest the next season's name: "Season 2" after "Season 1", and nothing for other names."""
    found = re.fullmatch(r"(\D*)([0-9]{1,4})", name)
    return f"{found[1]}{int(found[2]) + 1}" if found else ""
