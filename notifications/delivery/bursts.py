"""Gathering all that waits for one person into one message."""

from collections.abc import Callable
from dataclasses import dataclass

from accounts.models import User
from notifications.delivery import queue
from notifications.models import Call, Channel

# Filled by higher apps at start-up. Each says whether a call about to leave is still wanted.
wanted_checks: list[Callable[[Call], bool]] = []


@dataclass(frozen=True)
class Burst:
    user: User
    calls: list[Call]

    @property
    def title(self) -> str:
        return self._headed(self.calls[0].title)

    def subject(self, site_name: str) -> str:
        """The mail's subject. It names the site and the game, to stand out in an inbox."""
        first = self.calls[0]
        title = first.title if first.about in first.title else f"{first.title} - {first.about}"
        return self._headed(f"{site_name}: {title}")

    def _headed(self, words: str) -> str:
        more = len(self.calls) - 1
        return " ".join((f"{words} (and {more} more)" if more else words).split())


def send_next(channel: Channel, send: Callable[[Burst], None]) -> bool:
    """Send one person's due calls, with their later ones. Return whether any was due."""
    waiting = Call.objects.filter(channel=channel)
    first = queue.first_due(waiting.select_related("user"))
    if first is None:
        return False
    user = first.user

    def send_the_wanted(calls: list[Call]) -> None:
        wanted = [call for call in calls if all(check(call) for check in wanted_checks)]
        if wanted and not user.refusal:
            send(Burst(user, wanted))

    queue.deliver(waiting.filter(user=user), send_the_wanted)
    return True
