"""A pad's page, for those who may see it and for those who follow its link."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from accounts.http import SignedInRequest
from core.access import Who, allow
from hosting import links
from scorepad import access
from scorepad.models import Pad
from scorepad.presenters import editor, sheet
from scorepad.scores import Scores
from scorepad.views.access import as_reader, followed, kept_as


@allow(Who.SIGNED_IN, "GET")
def pad(request: SignedInRequest, pad_id: int) -> HttpResponse:
    row = as_reader(request, pad_id)
    scores = Scores.of(row)
    context = _as_reader(request, scores) | {
        "sheet_url": reverse("pad-sheet", args=[row.pk]),
        "editor": editor.values(scores),
        "kept_as": kept_as(request.user, row),
    }
    return render(request, "scorepad/pad.html", context)


@allow(Who.SIGNED_IN, "GET")
def pad_sheet(request: SignedInRequest, pad_id: int) -> HttpResponse:
    row = as_reader(request, pad_id)
    return _unchanged(request, row) or HttpResponse(sheet_for(request, row))


@allow(Who.ANYONE, "GET")
@never_cache
def follow(request: HttpRequest, token: str) -> HttpResponse:
    row = followed(token)
    if row is None:
        return render(request, "scorepad/dead.html", status=HTTPStatus.NOT_FOUND)
    context: dict[str, Any] = {"sheet_url": reverse("pad-follow-sheet", args=[token])}
    if request.user.is_authenticated:
        context["own_page"] = access.may_edit(request.user, row)
    return render(request, "scorepad/follow.html", _as_follower(row) | context)


@allow(Who.ANYONE, "GET")
@never_cache
def follow_sheet(request: HttpRequest, token: str) -> HttpResponse:
    row = followed(token)
    if row is None:
        return HttpResponse(status=HTTPStatus.NOT_FOUND)
    return _unchanged(request, row) or render(request, "scorepad/_sheet.html", _as_follower(row))


@allow(Who.ANYONE, "GET", suspended=True)
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served beside the pads' pages, since a worker's address sets which pages it controls."""
    return render(None, "scorepad/service-worker.js", content_type="text/javascript")


def sheet_for(request: SignedInRequest, row: Pad) -> str:
    return render_to_string("scorepad/_sheet.html", _as_reader(request, Scores.of(row)), request)


def _as_reader(request: SignedInRequest, scores: Scores) -> dict[str, Any]:
    row = scores.pad
    club, editing = access.club_of(row), not row.closed_at and access.may_edit(request.user, row)
    values = sheet.values(scores, editing=editing) | {"club": club, "lobby": access.lobby_of(row)}
    if not editing:
        return values
    link = links.absolute(row.follow_path, request)
    return values | {
        "may_delete": access.may_delete(request.user, row),
        "may_reopen": access.may_reopen(request.user, row),
        "link": link,
        "again": f"{club.pads_path if club else reverse('pads')}?like={row.pk}",
    }


def _as_follower(row: Pad) -> dict[str, Any]:
    return sheet.values(Scores.of(row), editing=False)


def _unchanged(request: HttpRequest, row: Pad) -> HttpResponse | None:
    is_same = request.GET.get("revision") == str(row.revision)
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_same else None
