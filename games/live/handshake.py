"""Who is opening a socket, and from which page."""

from typing import Any

from django.conf import settings
from django.http.cookie import parse_cookie


def session_key(scope: dict[str, Any]) -> str | None:
    """The session key, unless the socket comes from a page of another origin.

    Channels' own validator would let in any port of an allowed host.
    """
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin, host = headers.get(b"origin", "").lower(), headers.get(b"host", "").lower()
    own = {f"http://{host}", f"https://{host}"}
    if settings.SITE_URL:
        if settings.SITE_URL.lower() in own:
            own.clear()  # At the public address the scheme is known, and must match too.
        own.add(settings.SITE_URL.lower())
    if origin not in own:
        return None
    return cookies(scope).get(settings.SESSION_COOKIE_NAME, "")


def cookies(scope: dict[str, Any]) -> dict[str, str]:
    return parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
