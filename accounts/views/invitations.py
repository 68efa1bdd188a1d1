"""Coming in by invitation: a private table's link, or an admin's."""

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import password_offer
from accounts.forms.entrance import NameAloneForm
from accounts.http import SignedInRequest, next_url
from accounts.models import Invitation
from accounts.services import invitations, names
from accounts.views.entrance import sign_up_closed
from accounts.views.pages import detour, form_page
from core.access import Who, allow
from core.refusals import refusal_on
from hosting import links


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def quick_sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_url(request))
    if not invitations.may_sign_up(request):
        return sign_up_closed(request)
    if not invitations.is_invited(request):
        return detour("account_signup", then=next_url(request))
    form = NameAloneForm(request)
    if form.is_valid():
        with refusal_on(form, "username"):
            login(request, names.register(name=form.cleaned_data["username"]))
            password_offer.owe(request)
            return redirect(next_url(request))
    return form_page(request, "accounts/quick_sign_up.html", form)


@allow(Who.ANYONE, "GET")
def follow(request: HttpRequest, token: str) -> HttpResponse:
    if not Invitation.objects.good().filter(token=token).exists():
        return render(request, "accounts/invitation_ended.html", status=404)
    invitations.mark_invited(request, token)
    return redirect("account_signup")


@allow(Who.PROVED, "GET", "POST")
def manage(request: SignedInRequest) -> HttpResponse:
    _require_superuser(request)
    if request.method == "POST":
        invitations.make(by=request.user)
        return redirect("account_invitations")
    shown = []
    for invitation in Invitation.objects.good():
        link = links.absolute(reverse("account_invited", args=[invitation.token]), request)
        shown.append((invitation, link))
    context = {"invitations": shown, "days": invitations.DAYS}
    return render(request, "accounts/invitations.html", context)


@allow(Who.PROVED, "POST")
def withdraw(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    _require_superuser(request)
    invitations.withdraw(invitation_id=invitation_id)
    return redirect("account_invitations")


def _require_superuser(request: SignedInRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only an admin can invite people to the site.")
