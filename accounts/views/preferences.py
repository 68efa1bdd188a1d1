"""Preferences: the whole page, one switch from anywhere, and a person's picture."""

from typing import Any

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect

from accounts import pictures, visitors
from accounts.forms.account import PictureForm, PreferencesForm
from accounts.http import PageRequest, SignedInRequest, next_url
from accounts.models import User
from accounts.services import preferences
from accounts.views.pages import form_page
from core.access import Who, allow

_THEMES = {theme: theme for theme in User.Theme.values}
_SWITCH = dict.fromkeys(["true", "on", "1"], True) | dict.fromkeys(["false", "off", "0", ""], False)


@allow(Who.SIGNED_IN, "GET", "POST")
def page(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST" and "whole" not in request.POST:
        return _set_some(request)
    onward = next_url(request, "account")
    form = PreferencesForm(request.POST or None, instance=request.user)
    if not form.is_valid():
        return form_page(request, "accounts/preferences.html", form, next=onward)
    preferences.choose(user=request.user, choices=form.cleaned_data)
    return redirect(onward)


@allow(Who.SIGNED_IN, "GET", "POST")
def picture(request: SignedInRequest) -> HttpResponse:
    onward = next_url(request, "account")
    form = PictureForm(request.POST or None)
    if not form.is_valid():
        offered = [(key, label, pictures.url(key)) for key, label in pictures.PICTURES.items()]
        return form_page(request, "accounts/picture.html", form, next=onward, pictures=offered)
    preferences.choose_picture(user=request.user, picture=form.cleaned_data["picture"])
    return redirect(onward)


@allow(Who.ANYONE, "POST")
def easy_to_see(request: PageRequest) -> HttpResponse:
    """Toggle Easy to see. For a signed-out visitor it is kept in a cookie until they sign in."""
    is_on = bool(_SWITCH.get(request.POST.get("easy_to_see", "").lower()))
    if request.user.is_authenticated:
        preferences.choose(user=request.user, choices={"easy_to_see": is_on})
    else:
        visitors.memory(request)["easy_to_see"] = is_on
    return HttpResponse(status=204)


def _set_some(request: SignedInRequest) -> HttpResponse:
    choices: dict[str, Any] = {
        name: (_THEMES if name == "theme" else _SWITCH).get(str(value).lower())
        for name, value in request.POST.items()
        if name in preferences.FIELDS
    }
    if not choices or None in choices.values():
        return HttpResponseBadRequest(
            f"Send any of {', '.join(preferences.FIELDS)}. "
            f"The theme is one of {', '.join(_THEMES)}; the others are true or false.",
            content_type="text/plain",
        )
    preferences.choose(user=request.user, choices=choices)
    return HttpResponse(status=204)
