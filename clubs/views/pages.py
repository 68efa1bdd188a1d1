"""What a club's views share: drawing a page in the club's frame."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.models import Member
from core.limits import status_of


def page(request: HttpRequest, me: Member, name: str, tab: str, **context: Any) -> HttpResponse:
    club = me.club
    frame = {
        "me": me,
        "club": club,
        "tab": tab,
        "organises": me.is_organiser and not club.closed_at,
    }
    status = status_of(context["form"]) if "form" in context else None
    return render(request, f"clubs/{name}.html", frame | context, status=status)
