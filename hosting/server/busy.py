"""The 503 response for a request that the queue cannot take. It uses no database."""

import random
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from csp.utils import build_policy
from django.conf import settings
from django.template.loader import render_to_string

from hosting.encoding import URL_ENCODED
from hosting.server.proxy import Scope

RETRY_SECONDS = (5, 10)  # A random value in this range, so that retries are spread out.
WORDS = "The site is very busy, so nothing was done. Please try again in a few seconds."


async def refuse(scope: Scope, body: bytes, send: Any) -> None:
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    seconds = str(random.randint(*RETRY_SECONDS))
    headers = {"Retry-After": seconds, "Cache-Control": "no-store"}
    if "hx-request" in asked or "text/html" not in asked.get("accept", ""):
        text = WORDS
        headers |= {"Content-Type": "text/plain; charset=utf-8", "HX-Reswap": "none"}
    else:
        headers["Content-Type"] = "text/html; charset=utf-8"
        headers["Content-Security-Policy"] = build_policy()
        if scope["method"] in ("GET", "HEAD"):
            text = _page_that_comes_back()
            headers["Refresh"] = seconds
        else:
            text = render_to_string("503.html", {"sent": True, "fields": _typed(asked, body)})
            # Send no path as Referer, or a view that redirects back would come to this address.
            headers["Referrer-Policy"] = "strict-origin"
    content = text.encode()
    headers["Content-Length"] = str(len(content))
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 503, "headers": pairs})
    await send({"type": "http.response.body", "body": content})


@cache
def _page_that_comes_back() -> str:
    return render_to_string("503.html")


def _typed(asked: dict[str, str], body: bytes) -> list[tuple[str, str]]:
    """A form's fields, for sending again. A cross-site form's are not repeated."""
    try:
        origin = asked.get("origin", "")
        is_own = origin and (
            origin == settings.SITE_URL or urlsplit(origin).netloc == asked.get("host")
        )
        if not (is_own and asked.get("content-type", "").startswith(URL_ENCODED)):
            return []
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return parse_qsl(
            body.decode(), keep_blank_values=True, errors="strict", max_num_fields=most
        )
    except ValueError:
        return []
