"""What this app does when something happens to an account."""

from typing import Any

from django.http import HttpRequest

from accounts.models import User
from notifications.models import Call, Mailed, Silence, Subscription
from notifications.services import subscriptions


def signed_out(request: HttpRequest, **_: Any) -> None:
    """Drop the session's subscriptions, so that a tablet's next user gets none of its messages."""
    subscriptions.unsubscribe(session_key=request.session.session_key or "")


def session_moved(old: str, new: str, **_: Any) -> None:
    subscriptions.move(old=old, new=new)


def kept(device: str, **_: Any) -> None:
    subscriptions.extend(device=device)


def exporting(user: User, **_: Any) -> dict[str, Any]:
    devices = Subscription.objects.filter(user=user)
    return {
        "notifications": {
            "turned_off": list(Silence.objects.filter(user=user).values("channel", "kind")),
            "devices": [{"service": str(device), "since": device.made_at} for device in devices],
            "unsent": list(Call.objects.filter(user=user).values("channel", "title", "body")),
            "mailed": list(Mailed.objects.filter(user=user).values("topic", "sent_at")),
        }
    }
