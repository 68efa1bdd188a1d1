"""Gathering all that waits for one person into one message."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User
from notifications.models import Call, Channel
from notifications.sending import queue


@dataclass(frozen=True)
class Burst:
    user: User
    calls: list[Call]

    @property
    def title(self) -> str:
        first, *more = self.calls
        title = f"{first.title} (and {len(more)} more)" if more else first.title
        return " ".join(title.split())


def send_next(channel: Channel, send: Callable[[Burst], None]) -> bool:
    """Whether anything was due. A call that falls due takes the person's later ones with it."""
    waiting = Call.objects.filter(channel=channel)
    first = queue.first_due(waiting.select_related("user"))
    if first is None:
        return False
    user = first.user

    def send_the_wanted(calls: list[Call]) -> None:
        still_wanted = import_string(settings.NOTIFICATION_STILL_WANTED)
        wanted = [call for call in calls if still_wanted(user.pk, call.kind, call.topic)]
        if wanted and not user.refusal:
            send(Burst(user, wanted))

    queue.deliver(waiting.filter(user=user), send_the_wanted)
    return True
