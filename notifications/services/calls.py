"""Queuing a call to a player. This runs inside a move's transaction, so it sends nothing."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.services.addresses import confirmed_address
from notifications.models import Call, Channel, Silence, Subscription


def notify(*, user_id: int, kind: str, topic: str, title: str, body: str, path: str) -> None:
    """A later call on the same topic takes an unsent one's place, and goes no later than it."""
    channels = _channels_that_reach(user_id)
    if not channels:
        return
    silenced = Silence.objects.filter(user=user_id, kind=kind).values_list("channel", flat=True)
    words = {"kind": kind, "title": title, "body": body, "path": path}
    now, delays = timezone.now(), settings.NOTIFICATION_DELAYS
    due = {it: now + timedelta(seconds=delays[it]) for it in channels if it not in silenced}
    Call.objects.bulk_create(
        [Call(user_id=user_id, channel=it, topic=topic, due_at=due[it], **words) for it in due],
        update_conflicts=True,
        unique_fields=["user", "topic", "channel"],
        # Ending the lease stops a sender of the old words from deleting the new ones.
        update_fields=[*words, "lease", "attempts"],
    )
    for channel, due_at in due.items():  # A lease or a retry had put the old words off.
        late = Call.objects.filter(user=user_id, topic=topic, channel=channel, due_at__gt=due_at)
        late.update(due_at=due_at)


def _channels_that_reach(user_id: int) -> list[Channel]:
    channels = []
    if Subscription.objects.filter(user=user_id).exists():
        channels.append(Channel.PUSH)
    if settings.EMAIL_URL and confirmed_address(user_id):
        channels.append(Channel.MAIL)
    return channels
