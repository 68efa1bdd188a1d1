"""Setting a password, and signing out, which first asks for one if there is none."""

import time

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import devices, proof, signals
from accounts.forms.account import PasswordForm
from accounts.http import SignedInRequest, next_url
from accounts.services import passwords
from accounts.views.pages import form_page
from core.access import Who, allow

_WAIVED_UNTIL = "old_password_waived_until"
_WAIVER_SECONDS = 60 * 60
_IS_NEW = "first_sign_in"


def waive_the_old_one(request: HttpRequest, *, is_new: bool = False) -> None:
    """Allow a new password without the old: someone who used a code may have forgotten it."""
    request.session[_WAIVED_UNTIL] = time.time() + _WAIVER_SECONDS
    request.session[_IS_NEW] = is_new


@allow(Who.PROVED, "GET", "POST")
@sensitive_post_parameters()
def change(request: SignedInRequest) -> HttpResponse:
    by_code = request.session.get(_WAIVED_UNTIL, 0) > time.time()
    form = PasswordForm(request, waived=by_code)
    onward = next_url(request, "account")
    if not form.is_valid():
        context = {"by_code": by_code, "is_new": request.session.get(_IS_NEW), "next": onward}
        return form_page(request, "accounts/password.html", form, **context)
    _save_and_stay_signed_in(request, form.cleaned_data["password1"])
    messages.success(request, "Your new password is saved.")
    return redirect(onward)


@allow(Who.ANYONE, "GET", "POST", suspended=True)
@never_cache
@sensitive_post_parameters()
def sign_out(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect(next_url(request))
    has_none, anyway = not request.user.has_usable_password(), "anyway" in request.POST
    is_kept = devices.Device(request).keeps_this_person
    # Someone else at a shared device must not choose their password, or lock them out.
    if has_none and (proof.is_needed(request.session) or (anyway and is_kept)):
        onward = {"next": next_url(request)}
        return redirect(reverse("account_take_off", args=[request.user.pk], query=onward))
    if has_none and not anyway:
        # A press of "Sign out" elsewhere is a POST too, but not yet an answer to this form.
        form = PasswordForm(request, answered="password1" in request.POST)
        if not form.is_valid():
            return form_page(request, "accounts/sign_out_password.html", form)
        passwords.change(user=request.user, password=form.cleaned_data["password1"])
    elif request.method != "POST":
        return render(request, "accounts/sign_out.html", {"next": next_url(request)})
    logout(request)
    messages.success(request, "You are signed out.")
    return redirect(next_url(request))


def _save_and_stay_signed_in(request: SignedInRequest, password: str) -> None:
    old_key = request.session.session_key
    passwords.change(user=request.user, password=password)
    request.session.pop(_WAIVED_UNTIL, None)
    update_session_auth_hash(request, request.user)
    request.session.save()
    signals.session_moved.send(sender=None, old=old_key, new=request.session.session_key)
