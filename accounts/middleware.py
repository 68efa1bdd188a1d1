"""On every page: keep a session alive and private, tell a barred person why, and limit a switch."""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts import devices, proof, sessions
from accounts.http import PageRequest, came_from
from accounts.models import User

_RENEWED = "renewed_on"


def renew(session: SessionBase, user: User) -> None:
    """Extend the session's expiry, with at most one write a day."""
    age = settings.SESSION_COOKIE_AGE if user.has_usable_password() else sessions.LASTING_SECONDS
    if session.get_expiry_age() != age:
        session.set_expiry(age)
    today = timezone.now().date().isoformat()
    if session.get(_RENEWED) != today:
        session[_RENEWED] = today


class PrivatePagesMiddleware(MiddlewareMixin):
    """Forbid caching of signed-in pages. `site/private.js` handles the Back button."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Cache-Control" not in response and settings.SESSION_COOKIE_NAME in request.COOKIES:
            add_never_cache_headers(response)
        return response


class StandingMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        match = request.resolver_match
        if match and match.view_name in settings.OPEN_TO_THE_SUSPENDED:
            return None
        if request.user.is_authenticated:
            renew(request.session, request.user)
            refusal = request.user.refusal
        else:
            refusal = _sign_out_if_deactivated(request.session)
        if not refusal:
            return None
        return render(request, "accounts/barred.html", {"refusal": refusal}, status=403)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.modified:
            devices.renew_cookie(request, response)
        return response


class ProofMiddleware(MiddlewareMixin):
    def process_view(self, request: PageRequest, *_: Any) -> HttpResponse | None:
        if not (proof.is_for(request) and request.user.is_authenticated):
            return None
        return require_proof(request)


def require_proof(request: PageRequest) -> HttpResponse | None:
    """The redirect to the page that asks for the password, if this session needs proof."""
    if not proof.is_needed(request.session):
        proof.prolong(request.session)
        return None
    back = came_from(request) if request.method == "POST" else request.get_full_path()
    to_prove = reverse("account_prove", query={"next": back})
    return HttpResponseClientRedirect(to_prove) if request.htmx else redirect(to_prove)


def _sign_out_if_deactivated(session: SessionBase) -> str:
    """Clear a deactivated user's session. Django ignores it, but leaves their id in it."""
    if SESSION_KEY not in session:
        return ""
    user = User.objects.filter(pk=session[SESSION_KEY]).first()
    session.flush()
    return user.refusal if user else ""
