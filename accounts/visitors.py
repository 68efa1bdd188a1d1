"""What is remembered of a browser that is not signed in.

`request.visitor` is a dict that is kept in a signed cookie. A session would store a row for every
visit by a client that keeps no cookies, such as a link's preview in a chat app.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

COOKIE = "visitor"
_SALT = "accounts.visitors"
# For what must stay on the server: a password reset's key, or a request to get back in.
SIGNED_OUT_SESSION_SECONDS = 24 * 3600


def memory(request: HttpRequest) -> dict[str, Any]:
    """The visitor's remembered values. Changes are saved in the response's cookie."""
    remembered: dict[str, Any] = vars(request).setdefault("visitor", _received(request))
    return remembered


class VisitorMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        memory(request)  # For templates.

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.modified and SESSION_KEY not in session and not session.is_empty():
            session.set_expiry(SIGNED_OUT_SESSION_SECONDS)
        remembered = memory(request)
        if remembered != _received(request):
            response.set_cookie(
                COOKIE,
                Signer(salt=_SALT).sign_object(remembered),
                max_age=settings.SESSION_COOKIE_AGE if remembered else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _received(request: HttpRequest) -> dict[str, Any]:
    try:
        return dict(Signer(salt=_SALT).unsign_object(request.COOKIES.get(COOKIE, "")))
    except BadSignature:
        return {}
