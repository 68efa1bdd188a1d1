"""The client's own address and scheme, behind a proxy or a tunnel."""

import ipaddress
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]


def behind_proxy(application: Application) -> Application:
    async def forwarded(scope: Scope, receive: Any, send: Any) -> None:
        await application(as_the_client_sent_it(scope), receive, send)

    return forwarded


def as_the_client_sent_it(scope: Scope) -> Scope:
    """Only a trusted proxy is believed, and only for the last entry: the one that it added."""
    peer = _address(scope["client"][0]) if scope.get("client") else None
    if peer is None or not any(peer in network for network in settings.TRUSTED_PROXIES):
        return scope
    scope = dict(scope)
    if client := _address(_last_entry(scope, b"x-forwarded-for")):
        scope["client"] = [str(client), 0]
    if _last_entry(scope, b"x-forwarded-proto") in ("https", "wss"):
        scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return scope


def _last_entry(scope: Scope, header: bytes) -> str:
    entries = b",".join(value for name, value in scope["headers"] if name == header)
    return entries.decode("latin-1").rpartition(",")[2].strip().lower()


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
