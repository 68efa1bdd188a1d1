"""Blocking a player, and the list from which to unblock them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.http import SignedInRequest, next_url
from accounts.models import User
from accounts.services import blocks


@require_safe
@login_required
def listing(request: SignedInRequest) -> HttpResponse:
    made = request.user.blocks.select_related("blocked").order_by("blocked__name_key")
    return render(request, "accounts/blocked.html", {"blocks": made})


@require_POST
@login_required
def block(request: SignedInRequest, user_id: int) -> HttpResponse:
    other = get_object_or_404(User, pk=user_id)
    try:
        blocks.block(by=request.user, blocked=other)
    except ValidationError as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, f"You have blocked {other.name}. They are not told.")
    return redirect(next_url(request, "blocked"))


@require_POST
@login_required
def unblock(request: SignedInRequest, user_id: int) -> HttpResponse:
    other = get_object_or_404(User, pk=user_id)
    blocks.unblock(by=request.user, blocked=other)
    messages.success(request, f"{other.name} is no longer blocked.")
    return redirect(next_url(request, "blocked"))
