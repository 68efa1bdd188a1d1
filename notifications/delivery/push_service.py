"""One request to a browser maker's push service, and its answer (RFC 8030)."""

import re
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus

import requests
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from notifications.delivery.queue import TryLater
from notifications.models import Subscription
from notifications.services import keys

# How long the service keeps a message for a tablet that is asleep or switched off.
KEEP_SECONDS = 3 * 24 * 3600
TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600
LONGEST_REASON = 200
# A device's address or a token, should a service repeat one.
_SECRET = re.compile(r"[\w%+/=:-]{32,}")


@dataclass(frozen=True)
class Answer:
    status: int
    reason: str
    wait: timedelta

    def __str__(self) -> str:
        return f"{self.status} {self.reason}".strip()

    @property
    def is_passing(self) -> bool:
        busy = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
        # Microsoft's service throttles with a 406 that names a wait.
        return self.status in busy or self.status >= 500 or (self.status >= 400 and bool(self.wait))


class DirectSession(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """A redirect could lead anywhere, so none is ever followed."""


def post(device: Subscription, payload: str, tag: str) -> Answer:
    """Post one push. For a sleeping device, the service keeps only the latest with this tag."""
    from pywebpush import WebPushException, webpush  # It brings aiohttp, which is slow to load.

    try:
        with DirectSession() as session:
            response = webpush(
                {
                    "endpoint": device.endpoint,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                payload,
                ttl=KEEP_SECONDS,
                timeout=TIMEOUT_SECONDS,
                headers={
                    "Authorization": keys.authorization(device.endpoint),
                    "Topic": _topic(device, tag),
                    "Urgency": "high",
                },
                requests_session=session,
            )
    except WebPushException as refusal:
        response = refusal.response
    except requests.RequestException as failure:
        raise TryLater(f"{device}: {type(failure).__name__}") from None
    return Answer(response.status_code, _reason(response), _wait(response))


def _topic(device: Subscription, tag: str) -> str:
    """32 characters that decode as base 64, as Apple requires.

    The service can read them, so they do not show which devices share a table.
    """
    digest = salted_hmac("push topic", f"{device.endpoint} {tag}", algorithm="sha256")
    return digest.hexdigest()[:32]


def _reason(response: requests.Response) -> str:
    """The service's reason, on one line for the log. Microsoft's gives it in a header."""
    words = response.text or response.headers.get("X-WNS-Error-Description", "")
    line = " ".join(_SECRET.sub("…", words).split())
    return "".join(filter(str.isprintable, line[:LONGEST_REASON]))


def _wait(response: requests.Response) -> timedelta:
    """Parse `Retry-After`: a number of seconds, or a date by the service's own clock."""
    asked = response.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        seconds = float(asked)
    else:
        now = parse_http_date_safe(response.headers.get("Date", "")) or timezone.now().timestamp()
        seconds = (parse_http_date_safe(asked) or now) - now
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT_SECONDS))
