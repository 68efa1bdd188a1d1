"""Security headers that depend on the address that a request came to."""

from typing import Any
from urllib.parse import urlsplit

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.middleware.security import SecurityMiddleware


class SocketCSPMiddleware(CSPMiddleware):
    """Safari 15 does not count the site's own sockets as 'self', so they are spelled out."""

    def get_policy_parts(
        self, request: HttpRequest, response: Any, report_only: bool = False
    ) -> Any:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": own_sockets(request), **(parts.update or {})}
        return parts


def own_sockets(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):  # A policy cannot name an IPv6 address.
        return []
    return [f"{'wss' if request.is_secure() else 'ws'}://{host}"]


class HomeSecurityMiddleware(SecurityMiddleware):
    """HTTPS at the public address, and plain http at home, where there is no certificate."""

    def process_request(self, request: HttpRequest) -> Any:
        return None if is_at_home(request) else super().process_request(request)

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        if is_at_home(request):
            del response["Cross-Origin-Opener-Policy"]
            for cookie in response.cookies.values():
                cookie["secure"] = ""
        return response


def is_at_home(request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.headers.get("Host", ""))
    return not request.is_secure() and host != urlsplit(settings.SITE_URL).hostname
