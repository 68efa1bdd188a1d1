"""The list of blocked players, and unblocking one. Blocking is on their profile."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http import SignedInRequest, next_url
from accounts.models import User
from accounts.proof import has_no_password
from accounts.services import blocks
from core import person_names
from core.access import Who, allow


@allow(Who.PROVED, "GET", waive_proof=has_no_password)
def listing(request: SignedInRequest) -> HttpResponse:
    rows = request.user.blocks.select_related("blocked")
    made = sorted(rows, key=lambda it: person_names.order(it.blocked.name))
    return render(request, "accounts/blocked.html", {"blocks": made})


@allow(Who.PROVED, "POST", waive_proof=has_no_password)
def unblock(request: SignedInRequest, user_id: int) -> HttpResponse:
    blocked = User.objects.filter(pk__in=request.user.blocks.values("blocked"))
    if other := blocked.filter(pk=user_id).first():
        blocks.unblock(by=request.user, blocked=other)
        messages.success(request, f"{other.name} is no longer blocked.")
    return redirect(next_url(request, "blocked"))
