"""Signing in with a code: making one, using one, and asking for one."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import devices, proof
from accounts.forms.entrance import CodeForm, HelpForm
from accounts.http import SignedInRequest, next_url
from accounts.services import codes, help_requests
from accounts.views import passwords
from accounts.views.pages import detour, form_page, past_limit
from core.access import Who, allow
from hosting import links


@allow(Who.ANYONE, "GET", "POST")
@never_cache
@sensitive_post_parameters()
def enter(request: HttpRequest) -> HttpResponse:
    """The page for typing a code. A link only fills it in, since chat apps' previews open links."""
    if _would_strand_someone(request):
        return detour("account_someone_else", then=request.get_full_path())
    form = CodeForm(request, initial={"code": request.GET.get("code")})
    if not form.is_valid():
        return form_page(request, "accounts/code_enter.html", form)
    if request.user.is_authenticated and request.user != form.user:
        devices.step_aside(request)
    is_new = form.user.last_login is None
    login(request, form.user)
    proof.accept(request.session)
    passwords.waive_the_old_one(request, is_new=is_new)
    return detour("account_change_password", then=next_url(request))


def _would_strand_someone(request: HttpRequest) -> bool:
    user, typed = request.user, request.POST.get("code") or request.GET.get("code", "")
    if not user.is_authenticated or user.has_usable_password():
        return False
    return not (devices.Device(request).keeps_this_person or codes.is_for(user, typed=typed))


@allow(Who.PROVED, "GET", "POST")
def make(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/code_make.html", {"minutes": codes.MINUTES})
    if refusal := past_limit(request, "make_code"):
        return refusal
    return show(request, codes.issue(user=request.user, by=request.user))


def show(request: HttpRequest, issued: codes.Issued) -> HttpResponse:
    """The page that hands over a new code. The admin uses it too."""
    codes.tie_to_session(issued=issued, session_key=request.session.session_key or "")
    onward = next_url(request)
    path = issued.path if onward == "/" else f"{issued.path}&{urlencode({'next': onward})}"
    link = links.absolute(path, request)
    context = {"issued": issued, "link": link, "next": onward}
    response = render(request, "accounts/code_show.html", context)
    add_never_cache_headers(response)
    return response


@allow(Who.ANYONE, "GET", "POST")
def ask_for_help(request: HttpRequest) -> HttpResponse:
    form = HelpForm(request, initial={"username": request.user.get_username()})
    if not form.is_valid():
        return form_page(request, "accounts/help.html", form)
    help_requests.ask(user=form.user, message=form.cleaned_data["message"])
    return render(request, "accounts/help_asked.html", {"next": next_url(request)})
