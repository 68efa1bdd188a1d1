"""Receivers for signing in and out and for confirming an address, from any page."""

from typing import Any

from allauth.account.models import EmailAddress
from django.http import HttpRequest

from accounts import devices, signals, visitors
from accounts.middleware import renew
from accounts.models import User
from accounts.services import codes, help_requests, kept, preferences, seat_recovery


def signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    renew(request.session, user)
    if visitors.memory(request).pop("easy_to_see", False):
        preferences.choose(user=user, choices={"easy_to_see": True})
    help_requests.settle(user=user)
    devices.signed_in(request, user)


def signed_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user is None:
        return
    visitors.memory(request).clear()
    kept.forget(session_key=request.session.session_key or "")
    # Django deletes the session only after this signal, but our receivers must find it gone.
    request.session.delete()
    signals.send_on_commit(signals.access_changed, user=user)


def session_moved(old: str, new: str, **_: Any) -> None:
    codes.follow_session(old=old, new=new)
    kept.follow_session(old=old, new=new)


def address_confirmed(email_address: EmailAddress, **_: Any) -> None:
    seat_recovery.withdraw(user=email_address.user)
