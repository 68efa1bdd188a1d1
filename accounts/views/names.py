"""Changing one's own name."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms.account import NameForm
from accounts.http import SignedInRequest, next_url
from accounts.services import names
from accounts.views.pages import form_page
from core.access import Who, allow
from core.refusals import refusal_on


@allow(Who.PROVED, "GET", "POST")
@sensitive_post_parameters()
def rename(request: SignedInRequest) -> HttpResponse:
    user, onward = request.user, next_url(request, "account")
    form = NameForm(request, initial={"username": user.name})
    if form.is_valid():
        with refusal_on(form, "username"):
            names.rename(user=user, name=form.cleaned_data["username"])
            messages.success(request, f"Your name is {user.name}.")
            return redirect(onward)
    return form_page(request, "accounts/name.html", form, fixed=names.why_fixed(user), next=onward)
