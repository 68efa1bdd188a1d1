"""The chore that sends web push."""

import json
import logging
from datetime import timedelta
from http import HTTPStatus

from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from notifications.delivery import bursts, push_service
from notifications.delivery.queue import TryLater
from notifications.models import Call, Channel, Subscription
from notifications.services import subscriptions

logger = logging.getLogger(__name__)


def send_due() -> bool:
    return bursts.send_next(Channel.PUSH, _send)


def _send(burst: bursts.Burst) -> None:
    """Send to each device the calls that it has not had, so that a retry repeats nothing."""
    troubles = []
    for device in subscriptions.still_good(burst.user):
        calls = [call for call in burst.calls if device.pk not in call.done_with]
        if not calls:
            continue
        try:
            _push(device, bursts.Burst(burst.user, calls))
        except TryLater as later:
            troubles.append(later)
            continue
        for call in calls:
            call.done_with.append(device.pk)
            # Only under our lease: if newer text replaced the call, every device still needs that.
            Call.objects.filter(pk=call.pk, lease=call.lease).update(done_with=call.done_with)
    if troubles:
        soonest = min(trouble.at_least for trouble in troubles)
        raise TryLater("; ".join(map(str, troubles)), at_least=soonest)


def _push(device: Subscription, burst: bursts.Burst) -> None:
    if rest := device.rest_left():
        raise TryLater(f"{device} has asked for a rest", at_least=rest)
    message = _message(burst)
    if subscriptions.is_shared(device):
        message = _addressed(message, burst)
    answer = push_service.post(device, json.dumps(message, ensure_ascii=False), message["tag"])
    stored, said = Subscription.objects.filter(pk=device.pk), f"{device} answered {answer}"
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        logger.info("A device is dropped: %s", said)
        stored.delete()
    elif answer.is_passing:
        if answer.wait > timedelta():
            now = timezone.now()
            stored.update(busy_from=now, busy_until=now + answer.wait)
        raise TryLater(said, at_least=answer.wait)
    elif answer.status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("A push will not be tried again: %s", said)
        stored.update(refusal=said)
    elif device.refusal:
        stored.update(refusal="")


def _message(burst: bursts.Burst) -> dict[str, str]:
    """The payload, truncated to the 4 KB that a push service must accept."""
    first, *more = burst.calls
    body = "\n".join([first.body, *(f"{call.title}: {call.body}" for call in more)])
    return {
        "title": Truncator(burst.title).chars(100)[:150],
        "body": Truncator(body).chars(300)[:450],
        "path": "/" if more else first.path,
        "tag": "several" if more else first.topic,
    }


def _addressed(message: dict[str, str], burst: bursts.Burst) -> dict[str, str]:
    """Address a message to one person on a shared device, so that it replaces nobody else's."""
    return message | {
        "title": f"{burst.user.name}: {message['title']}",
        "path": reverse("account_people") if len(burst.calls) > 1 else message["path"],
        "tag": f"{message['tag']}:{burst.user.pk}",
    }
