"""What this app does when something happens to an account."""

from typing import Any

from django.http import HttpRequest

from notifications.services import subscriptions


def signed_out(request: HttpRequest, **_: Any) -> None:
    """Drop the session's subscriptions, so that a tablet's next user gets none of its messages."""
    subscriptions.unsubscribe(session_key=request.session.session_key or "")


def session_moved(old: str, new: str, **_: Any) -> None:
    subscriptions.move(old=old, new=new)


def kept(device: str, **_: Any) -> None:
    subscriptions.extend(device=device)
