"""Serving static files from among middleware that all runs on the request's thread."""

from collections.abc import AsyncIterator, Callable
from io import BytesIO

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from servestatic.middleware import ServeStaticMiddleware


class StaticFilesMiddleware:
    """ServeStatic's own is asynchronous, and would take every page to the event loop and back.

    It would also start a thread to read each file. These are small, so they are read here.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._library = ServeStaticMiddleware(sync_to_async(get_response))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.STATIC_URL):
            return self._get_response(request)
        if self._library.autorefresh:  # With DEBUG, it looks for the file at each request.
            served: HttpResponseBase = async_to_sync(self._library.__call__)(request)
            return served
        if not (file := self._library.files.get(request.path_info)):
            return self._get_response(request)
        found = file.get_response(request.method or "GET", request.META)
        with found.file or BytesIO() as content:
            response = StreamingHttpResponse(_streamed(content.read()), status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            if value is not None:
                response[name] = value
        return response


async def _streamed(content: bytes) -> AsyncIterator[bytes]:
    """The server holds a streamed answer back until its reader has room for it."""
    yield content
