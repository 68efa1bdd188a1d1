"""This app's part of a person's download."""

from typing import Any

from accounts.models import User
from notifications.models import Call, Mailed, Silence, Subscription


def export(*, user: User) -> dict[str, Any]:
    devices = Subscription.objects.filter(user=user)
    return {
        "notifications": {
            "turned_off": list(Silence.objects.filter(user=user).values("channel", "kind")),
            "devices": [{"service": str(device), "since": device.made_at} for device in devices],
            "unsent": list(Call.objects.filter(user=user).values("channel", "title", "body")),
            "mailed": list(Mailed.objects.filter(user=user).values("topic", "sent_at")),
        }
    }
