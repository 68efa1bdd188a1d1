"""Proof of identity after a switch on a shared device.

Anyone who holds the device can switch, so a switch allows only play. Managing the account, a club
or the site first needs the password or a sign-in code.
"""

import time

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts import signals

MINUTES = 15
# Session key, present only after a switch.
_PROVED_UNTIL = "proved_until"


def demand(session: SessionBase) -> None:
    session[_PROVED_UNTIL] = 0


def is_needed(session: SessionBase) -> bool:
    return _PROVED_UNTIL in session and session[_PROVED_UNTIL] <= time.time()


def accept(session: SessionBase) -> None:
    """Mark the session as proved, and rotate its key: earlier switches gave the old one away."""
    if _PROVED_UNTIL in session:
        old = session.session_key
        session.cycle_key()
        prolong(session)
        session.save()
        signals.session_moved.send(sender=None, old=old, new=session.session_key)


def prolong(session: SessionBase) -> None:
    if _PROVED_UNTIL in session:
        session[_PROVED_UNTIL] = time.time() + MINUTES * 60


def has_no_password(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.has_usable_password()
