"""The list of blocked players, and unblocking one. Blocking is on their profile."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.http import SignedInRequest, next_url
from accounts.models import User
from accounts.services import blocks
from core import person_names


@require_safe
@login_required
def listing(request: SignedInRequest) -> HttpResponse:
    rows = request.user.blocks.select_related("blocked")
    made = sorted(rows, key=lambda it: person_names.order(it.blocked.name))
    return render(request, "accounts/blocked.html", {"blocks": made})


@require_POST
@login_required
def unblock(request: SignedInRequest, user_id: int) -> HttpResponse:
    blocked = User.objects.filter(pk__in=request.user.blocks.values("blocked"))
    if other := blocked.filter(pk=user_id).first():
        blocks.unblock(by=request.user, blocked=other)
        messages.success(request, f"{other.name} is no longer blocked.")
    return redirect(next_url(request, "blocked"))
