"""Telling a confirmed address about a change to who can get into its account."""

from typing import Any

from allauth.account.models import EmailAddress
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from hosting import links
from hosting.models import Site


def send(*, user: User, template: str, **values: Any) -> None:
    """Mail the confirmed address only: an unconfirmed one may be a stranger's."""
    address = EmailAddress.objects.filter(user=user, verified=True).first()
    if address is None:
        return
    site = Site.current()
    context = {"user": user, "site": site, "help_link": links.absolute(reverse("account_help"))}
    subject, body = (
        render_to_string(f"account/email/{template}_{part}.txt", context | values)
        for part in ("subject", "message")
    )
    send_mail(" ".join(f"{site.name}: {subject}".split()), body.strip(), None, [address.email])
