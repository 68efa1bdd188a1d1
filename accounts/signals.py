"""How this app tells the apps above it about a person, without importing them."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal

# `user`, after the commit: signed out, new password, suspended or deactivated.
access_changed = Signal()
# `user`, in the transaction that suspends or deactivates them.
barred = Signal()
# `by` and `blocked`, in the transaction that makes the block.
blocking = Signal()
# `user`, after the commit.
renamed = Signal()
# `user`, after the commit.
picture_changed = Signal()
# `note`, after the commit: it has been left for its person.
told = Signal()
# `user_id` and `topic`, after the commit: that note has been taken back.
withdrawn = Signal()
# `old` and `new`: a browser stays signed in, under another session key.
session_moved = Signal()
# `device`, after the commit: a shared device has begun to keep someone.
kept = Signal()
# `user` and `until`, in the transaction in which another browser asks to get back in as them.
return_asked = Signal()
# `user`, in the transaction that answers or withdraws every such request.
return_answered = Signal()
# `user` and `admin`, in the transaction that makes a sign-in code for them or lets a browser in.
opened_by_admin = Signal()


def send_on_commit(signal: Signal, **details: Any) -> None:
    """Send a signal after the commit. A receiver's error is logged, and not raised."""
    transaction.on_commit(lambda: signal.send_robust(sender=None, **details))
