"""What a club's views share: drawing a page in the club's frame, and saying how a command went."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.models import Member
from core.errors import Refused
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


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal as the form's error, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_told(request: HttpRequest) -> Iterator[None]:
    """Show a refusal as a message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
