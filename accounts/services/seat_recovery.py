"""Getting back in, for someone who joined by name alone and is now in another browser.

The asker is shown a number. Whoever may answer must match it, and has one try.
"""

import logging
import secrets
from datetime import timedelta
from random import Random

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import signals
from accounts.models import ReturnRequest, User
from accounts.services import admin_access, kept, notes
from core.errors import Refused

logger = logging.getLogger(__name__)

MINUTES = 30
NUMBERS = range(10, 100)
MOST_AT_ONCE = 3
CHOICES = 9
NOTHING_WAITS = "Nobody is waiting now: the request has been answered, or it has run out."
# How many recent numbers to avoid, so that one read out for a request never means another.
_RECENT = 40
State = ReturnRequest.State


def may_be_asked_for(user: User) -> bool:
    """Whether seat recovery is open to this user: not staff, and no other way to sign in."""
    is_ordinary = user.is_active and not (user.is_staff or user.is_superuser)
    return is_ordinary and not kept.has_a_way_back(user)


def topic(user: User) -> str:
    return f"return:{user.pk}"


@transaction.atomic
def ask(*, user: User) -> ReturnRequest:
    """Open a request. It replaces no other, so an impostor cannot cancel the real player's."""
    user = _locked(user)
    if not may_be_asked_for(user):
        raise Refused(f"{user.name} cannot be let in this way. Sign in instead.")
    if user.return_requests.waiting().count() >= MOST_AT_ONCE:
        raise Refused(f"Several browsers are already asking to be {user.name}.")
    recent = set(user.return_requests.values_list("number", flat=True)[:_RECENT])
    asked = ReturnRequest.objects.create(
        user=user,
        number=secrets.choice([number for number in NUMBERS if number not in recent]),
        expires_at=timezone.now() + timedelta(minutes=MINUTES),
    )
    logger.warning("A browser asked to get back in as user %s.", user.pk)
    text = "Someone in another browser has asked to get back in as you. Is it you?"
    path = reverse("account_let_in")
    notes.tell(user=user, text=text, topic=topic(user), path=path, expires_at=asked.expires_at)
    signals.return_asked.send(sender=None, user=user, until=asked.expires_at)
    return asked


def choices(user: User) -> list[int]:
    """The waiting requests' numbers among decoys. They are stable, so reloading reveals nothing."""
    waiting = list(user.return_requests.waiting())
    if not waiting:
        return []
    real = [it.number for it in waiting]
    others = list(NUMBERS)
    Random(salted_hmac("accounts.returning", str(waiting[-1].pk)).digest()).shuffle(others)
    return sorted([*real, *(it for it in others if it not in real)][:CHOICES])


@transaction.atomic
def answer(*, user: User, by: User, number: int | None) -> bool:
    """Lets in the browser that shows this number, if one does, and turns down every other."""
    by_admin = by != user
    if by_admin and not by.is_superuser:
        raise PermissionDenied("Only the player, or an admin, can let a browser in.")
    user = _locked(user)
    waiting = user.return_requests.waiting()
    if not (waiting.exists() and may_be_asked_for(user)):
        raise Refused(NOTHING_WAITS)
    admin_name = by.name if by_admin else ""
    until = timezone.now() + timedelta(minutes=MINUTES)
    matching = waiting.filter(number=number) if number and number in NUMBERS else waiting.none()
    let_in = bool(matching.update(state=State.APPROVED, admin_name=admin_name, expires_at=until))
    waiting.update(state=State.REFUSED, admin_name=admin_name)
    verb = "approved" if let_in else "turned down"
    logger.warning("User %s %s a request to get back in as user %s.", by.pk, verb, user.pk)
    _take_down_notices(user)
    if by_admin and let_in:
        text = _what_the_admin_did(by, let_in)
        admin_access.announce(user=user, admin=by, kind="admin-approval", text=text)
    elif by_admin:
        # With no topic, so that a later request cannot take it away.
        notes.tell(user=user, text=_what_the_admin_did(by, let_in))
    return let_in


@transaction.atomic
def withdraw(*, user: User) -> None:
    """End the waiting requests of someone who now has another way to sign in."""
    user = _locked(user)
    waiting = user.return_requests.waiting()
    if not may_be_asked_for(user) and waiting.update(expires_at=timezone.now()):
        _take_down_notices(user)


def _take_down_notices(user: User) -> None:
    notes.withdraw(topic=topic(user))
    signals.return_answered.send(sender=None, user=user)


def _what_the_admin_did(admin: User, let_in: bool) -> str:
    if not let_in:
        return f"An admin ({admin.name}) turned down a request to get back in as you."
    return (
        f"An admin ({admin.name}) let another browser back in as you. If that was not you, "
        "choose a password, which signs out every other browser."
    )


@transaction.atomic
def spend(*, asked: ReturnRequest) -> User | None:
    """Use up an approval and return whom to sign in. A password set since then voids it."""
    user = _locked(asked.user)
    approved = user.return_requests.filter(
        pk=asked.pk, state=State.APPROVED, expires_at__gt=timezone.now()
    )
    return user if may_be_asked_for(user) and approved.update(state=State.USED) else None


def _locked(user: User) -> User:
    """Lock the row, so that a second answer or a second tap sees what the first did."""
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)
