"""The chore that sends mail, and the backend that queues all other mail for it."""

import logging
import smtplib
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.services.addresses import confirmed_address
from hosting import links
from hosting.models import Site
from notifications.models import Channel, Letter
from notifications.sending import bursts, queue
from notifications.services import choices

logger = logging.getLogger(__name__)

# Tells out-of-office replies to keep quiet.
_AUTOMATIC = {"Auto-Submitted": "auto-generated"}


class QueueBackend(BaseEmailBackend):
    """Django's EMAIL_BACKEND, so that no page waits for a mail server. Plain text only."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not settings.EMAIL_URL:
            return 0
        Letter.objects.bulk_create(
            Letter(recipient=recipient, subject=str(message.subject), body=str(message.body))
            for message in email_messages
            for recipient in message.recipients()
        )
        return len(email_messages)


def send_due() -> bool:
    """Letters go first: someone is waiting for each."""
    if not settings.EMAIL_URL:
        return False
    if letter := queue.first_due(Letter.objects.all()):
        queue.deliver(Letter.objects.filter(pk=letter.pk), _send_letters)
        return True
    return bursts.send_next(Channel.MAIL, _send_burst)


def _send_letters(letters: list[Letter]) -> None:
    for letter in letters:
        _send(letter.recipient, letter.subject, letter.body, headers={})


def _send_burst(burst: bursts.Burst) -> None:
    address = confirmed_address(burst.user.pk)
    if address is None:
        return
    stop = links.absolute(reverse("unsubscribe", args=[choices.unsubscribe_token(burst.user)]))
    context = {
        "user": burst.user,
        "site": Site.current(),
        "calls": [(call, links.absolute(call.path)) for call in burst.calls],
        "choices_link": links.absolute(reverse("notifications")),
        "stop_link": stop,
    }
    one_click = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = render_to_string("notifications/mail.txt", context)
    _send(address, burst.title, body, headers=one_click)


def _send(recipient: str, subject: str, body: str, *, headers: dict[str, str]) -> None:
    message = EmailMessage(subject, body, to=[recipient], headers=_AUTOMATIC | headers)
    try:
        get_connection(settings.MAIL_SERVER_BACKEND).send_messages([message])
    except smtplib.SMTPRecipientsRefused as refusal:
        [(code, _)] = refusal.recipients.values()
        if code < 500:
            raise queue.TryLater(f"the mail server answered {code}") from None
        logger.warning("The mail server refused an address for good, with %s.", code)
    except OSError as failure:  # smtplib's own errors are among these.
        raise queue.TryLater(f"the mail server: {failure}") from None
