"""What this app's function views share."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.http import next_url
from core import limits


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    context = {"form": form, "next": next_url(request), **context}
    return render(request, template, context, status=limits.status_of(form))


def detour(name: str, *, then: str) -> HttpResponse:
    return redirect(reverse(name, query={"next": then}))


def past_limit(request: HttpRequest, name: str) -> HttpResponse | None:
    """Count one use against the signed-in user. Return the refusal page if over the limit."""
    try:
        limits.spend(name, request.user.pk)
    except limits.LimitReached as reached:
        return render(request, "429.html", {"reason": reached}, status=429)
    return None
