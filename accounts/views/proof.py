"""Proving, after a switch, that the account's owner holds the device."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters

from accounts import proof
from accounts.forms.account import GuardedForm
from accounts.http import SignedInRequest, next_url
from accounts.views.pages import form_page
from core.access import Who, allow


@allow(Who.SIGNED_IN, "GET", "POST", suspended=True)
@sensitive_post_parameters()
def prove(request: SignedInRequest) -> HttpResponse:
    """Take the password as proof. A sign-in code is taken on its own page."""
    if not proof.is_needed(request.session):
        return redirect(next_url(request))
    form = GuardedForm(request)
    if not (request.user.has_usable_password() and form.is_valid()):
        return form_page(request, "accounts/people/prove.html", form)
    proof.accept(request.session)
    return redirect(next_url(request))
