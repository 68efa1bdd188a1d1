"""Small helpers for views that act for a signed-in person."""

from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.shortcuts import resolve_url
from django_htmx.middleware import HtmxDetails

from accounts.models import User


class PageRequest(HttpRequest):
    """The type of a request that has passed the middleware."""

    htmx: HtmxDetails


class SignedInRequest(PageRequest):
    """The type of a request that `allow` has found to be signed in."""

    user: User


def next_url(request: HttpRequest, otherwise: str = "/") -> str:
    """Where `next` points, if that is on this site."""
    return get_next_redirect_url(request) or resolve_url(otherwise)


def came_from(request: HttpRequest) -> str:
    """The path of the page that sent this form."""
    try:
        path = urlsplit(request.headers.get("Referer", "")).path
    except ValueError:
        return "/"
    return path if get_adapter().is_safe_url(path) else "/"
