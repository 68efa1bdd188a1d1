"""The chore that sends mail, and the backend that queues all other mail for it."""

import logging
import re
import smtplib
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import force_bytes

from accounts.services.addresses import confirmed_address
from hosting import links
from hosting.models import Site
from notifications.delivery import bursts, queue
from notifications.models import Channel, Letter
from notifications.services import choices, mail_records

logger = logging.getLogger(__name__)

# Suppresses out-of-office replies (RFC 3834).
_AUTOMATIC = {"Auto-Submitted": "auto-generated"}
# RFC 3463's code, such as 5.1.1. The rest of a server's answer may repeat the address.
_STATUS = re.compile(r"[45]\.[0-9]{1,3}\.[0-9]{1,3}(?!\S)")
_REFUSED: dict[type, str] = {
    smtplib.SMTPAuthenticationError: "the user name or password",
    smtplib.SMTPSenderRefused: "the sender's address",
    smtplib.SMTPDataError: "the message",
}
_SIGN_IN_FIRST = 530  # RFC 4954
_OF_ONE_MAIL = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError, ValueError)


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
    """Send due mail. `Letter`s, such as password resets, go first: someone is waiting for each."""
    if not settings.EMAIL_URL:
        return False
    if letter := queue.first_due(Letter.objects.all()):
        queue.deliver(Letter.objects.filter(pk=letter.pk), _send_letters)
        return True
    return bursts.send_next(Channel.MAIL, _send_burst)


def _send_letters(letters: list[Letter]) -> None:
    for letter in letters:
        _send(letter.recipient, letter.subject, letter.body, headers=_one_click(letter.stop_link))


def _send_burst(burst: bursts.Burst) -> None:
    address = confirmed_address(burst.user.pk)
    # `notify` checked this too, but an earlier mail may have been in flight then.
    calls = [it for it in burst.calls if not mail_records.has_gone(it.user_id, it.topic, it.once)]
    if address is None or not calls:
        return
    burst, site = bursts.Burst(burst.user, calls), Site.current()
    stop = links.absolute(reverse("unsubscribe", args=[choices.unsubscribe_token(burst.user)]))
    context = {
        "user": burst.user,
        "site": site,
        "calls": [(call, links.absolute(call.path)) for call in burst.calls],
        "choices_link": links.absolute(reverse("notifications")),
        "stop_link": stop,
    }
    body = render_to_string("notifications/mail.txt", context)
    if _send(address, burst.subject(site.name), body, headers=_one_click(stop)):
        mail_records.remember(calls)


def _one_click(stop_link: str) -> dict[str, str]:
    """The headers behind a mail program's own Unsubscribe button (RFC 8058)."""
    if not stop_link:
        return {}
    return {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def _send(recipient: str, subject: str, body: str, *, headers: dict[str, str]) -> bool:
    """Send one mail. Return True if the server took it, and False if it refused for good."""
    message = EmailMessage(subject, body, to=[recipient], headers=_AUTOMATIC | headers)
    is_offered = False
    try:
        with get_connection(settings.MAIL_SERVER_BACKEND) as server:
            is_offered = True
            server.send_messages([message])
    except (OSError, ValueError) as failure:  # smtplib's errors are OSErrors.
        reason, for_good = _explain(failure)
        # A refused connection or sign-in says nothing about this mail, and an admin can mend it.
        shut_out = not is_offered or _code_of(failure) == _SIGN_IN_FIRST
        stops_all = shut_out or not isinstance(failure, _OF_ONE_MAIL)
        mail_records.note_failure(reason, stops_all=stops_all)
        if shut_out or not for_good:
            raise queue.TryLater(reason) from None
        logger.warning("A mail will not be tried again. %s", reason)
        return False
    mail_records.note_success()
    return True


def _code_of(failure: OSError | ValueError) -> int | None:
    if isinstance(failure, smtplib.SMTPRecipientsRefused):
        return next(code for code, _ in failure.recipients.values())
    return getattr(failure, "smtp_code", None)


def _explain(failure: OSError | ValueError) -> tuple[str, bool]:
    """A reason that names no address, and whether the failure is permanent (5xx, RFC 5321)."""
    match failure:
        case smtplib.SMTPRecipientsRefused():
            [(code, words)] = failure.recipients.values()
            refused = "the recipient's address"
        case smtplib.SMTPResponseException():
            code, words = failure.smtp_code, force_bytes(failure.smtp_error)
            refused = _REFUSED.get(type(failure), "the connection")
        case OSError():
            return f"The mail server could not be used: {failure}", False
        case _:
            return "An address, a header or the password has a character that mail forbids.", True
    status = _STATUS.match(words.decode(errors="replace"))
    answer = f"{code} {status[0]}" if status else code
    return f"The mail server refused {refused}, with {answer}.", 500 <= code < 600
