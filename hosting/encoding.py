"""The one place that refuses a form which is not UTF-8."""

import codecs
import logging
from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.multipartparser import MultiPartParser
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

URL_ENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
REFUSAL = "That form was not sent as UTF-8, the only encoding that this site reads."
UNREADABLE = "That request's Content-Type cannot be read. This site reads only UTF-8."


class Utf8Handler(ASGIHandler):
    """Django reads Content-Type before any middleware runs, and fails on some RFC 2231 values."""

    def create_request(self, scope: Mapping[str, Any], body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (ValueError, TypeError):
            logger.warning("Bad Request: %s", UNREADABLE)
            return None, HttpResponseBadRequest(UNREADABLE, content_type="text/plain")


class Utf8FormsMiddleware(MiddlewareMixin):
    """Django alone fails on some encodings, and stores a mark for each byte that it cannot read."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        request.encoding = "utf-8"  # Django knows it by no other spelling.
        if request.method != "POST" or request.content_type not in (URL_ENCODED, MULTIPART):
            return None
        try:
            _read_strictly(request)
        except (ValueError, LookupError, TypeError):  # TypeError: a bad RFC 2231 header on a part.
            return HttpResponseBadRequest(render_to_string("400.html", {"reason": REFUSAL}))
        return None


def _read_strictly(request: HttpRequest) -> None:
    """Everything in a form but its files is text."""
    charset = (request.content_params or {}).get("charset", "utf-8")
    if codecs.lookup(charset).name != "utf-8":
        raise LookupError(charset)
    if request.content_type == URL_ENCODED:
        unquote_to_bytes(request.body).decode()
    else:
        # Latin-1 gives each byte back unchanged. With no upload handlers, files are skipped.
        fields, _ = MultiPartParser(request.META, BytesIO(request.body), [], "latin-1").parse()
        for name, values in fields.lists():
            " ".join([name, *values]).encode("latin-1").decode()
    request.POST  # noqa: B018 (Reading it parses the form.)
