"""The chore that sends web push."""

import json
import logging
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils.text import Truncator
from pywebpush import WebPushException, webpush

from notifications.models import Channel, Subscription
from notifications.sending import bursts
from notifications.sending.queue import TryLater
from notifications.services import keys, subscriptions

logger = logging.getLogger(__name__)

# How long the service keeps a message for a tablet that is asleep or switched off.
KEEP_SECONDS = 3 * 24 * 3600
TIMEOUT_SECONDS = 10


class DirectSession(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """A redirect could lead anywhere, so none is ever followed."""


def send_due() -> bool:
    return bursts.send_next(Channel.PUSH, _send)


def _send(burst: bursts.Burst) -> None:
    """Tried again only if it reached no device, so that none hears it twice."""
    payload = _payload(burst)
    reached, trouble = False, None
    for subscription in subscriptions.still_good(burst.user):
        try:
            reached |= _push(subscription, payload)
        except TryLater as later:
            trouble = later
    if trouble and not reached:
        raise trouble


def _payload(burst: bursts.Burst) -> str:
    """Cut to stay under the 4 KB that a push service must accept."""
    first, *more = burst.calls
    body = "\n".join([first.body, *(f"{call.title}: {call.body}" for call in more)])
    message = {
        "title": Truncator(burst.title).chars(100)[:150],
        "body": Truncator(body).chars(300)[:450],
        "path": "/" if more else first.path,
        "tag": "several" if more else first.topic,
    }
    return json.dumps(message, ensure_ascii=False)


def _push(subscription: Subscription, payload: str) -> bool:
    """Whether the service took the message."""
    status = _post(subscription, payload)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        subscription.delete()
    elif status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise TryLater(f"{subscription} answered {status}")
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("%s refused a push message with %s.", subscription, status)
    return status < HTTPStatus.MULTIPLE_CHOICES


def _post(subscription: Subscription, payload: str) -> int:
    browser_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        with DirectSession() as session:
            answer = webpush(
                {"endpoint": subscription.endpoint, "keys": browser_keys},
                payload,
                vapid_private_key=keys.pair(),
                vapid_claims={"sub": _contact()},  # pywebpush writes into this, so it is new.
                ttl=KEEP_SECONDS,
                timeout=TIMEOUT_SECONDS,
                headers={"Urgency": "high"},
                requests_session=session,
            )
    except WebPushException as refusal:
        answer = refusal.response
    except requests.RequestException as failure:
        raise TryLater(f"{subscription}: {type(failure).__name__}") from None
    return int(answer.status_code)


def _contact() -> str:
    """Who is sending, for the push service. py_vapid takes no port here, and no bare name."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    return f"https://{host if '.' in host else 'localhost'}"
