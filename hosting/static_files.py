"""Serving static files from among middleware that all runs on the request's thread."""

from collections.abc import Callable

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware


class StaticFilesMiddleware:
    """A synchronous version of ServeStatic's middleware, to spare each page a thread hop."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._serve = ServeStaticMiddleware(sync_to_async(get_response)).__call__

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_a_file = request.path.startswith(settings.STATIC_URL)
        return (async_to_sync(self._serve) if is_a_file else self._get_response)(request)
