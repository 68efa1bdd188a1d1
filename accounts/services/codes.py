"""Short-lived codes that sign a person in once."""

import logging
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import SignInCode, User
from accounts.services import admin_access, help_requests, notes

logger = logging.getLogger(__name__)

MINUTES = 30
# No vowels, so no words; and nothing that is misread for something else.
_ALPHABET = "BCDFGHJKMNPQRTVWXZ346789"
_GROUPS, _GROUP_LENGTH = 3, 3


@dataclass(frozen=True)
class Issued:
    """A new code in clear. This is the only copy: the database holds just its digest."""

    user: User
    code: str
    minutes: int = MINUTES

    @property
    def path(self) -> str:
        return f"{reverse('account_code')}?code={self.code}"


@transaction.atomic
def issue(*, user: User, by: User, reason: str = "", is_new: bool = False) -> Issued:
    """Issue a code, ending any earlier one. An account that `is_new` has nothing to guard yet."""
    by_admin = by != user
    if by_admin and not by.is_superuser:
        raise PermissionDenied("Only a superuser can make a sign-in code for someone else.")
    code = "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    revoke(user=user)
    SignInCode.objects.create(
        user=user,
        digest=_digest(code),
        admin_name=by.name if by_admin else "",
        expires_at=timezone.now() + timedelta(minutes=MINUTES),
    )
    if by_admin:
        logger.warning("Superuser %s made a sign-in code for user %s.", by.pk, user.pk)
        fact = f"An admin ({by.name}) made a sign-in code for your account."
        text = f"{fact} The reason given: {reason}" if reason else fact
        if is_new:
            notes.tell(user=user, text=text)
        else:
            admin_access.announce(user=user, admin=by, kind="admin-code", text=text)
        help_requests.settle(user=user)
    return Issued(user, code)


def tie_to_session(*, issued: Issued, session_key: str) -> None:
    """Make the code expire when this session ends."""
    SignInCode.objects.filter(digest=_digest(issued.code)).update(session_key=session_key)


def follow_session(*, old: str, new: str) -> None:
    SignInCode.objects.filter(session_key=old).update(session_key=new)


def spend(*, typed: str) -> User | None:
    """Use up a code and return its user, if it was still valid. A pasted link also works."""
    now = timezone.now()
    code = SignInCode.objects.filter(digest=_digest(_bare(typed)))
    maker = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=now)
    good = code.filter(Q(session_key="") | Exists(maker), spent_at=None, expires_at__gt=now)
    # One statement, so that of two presses only one finds the code unspent.
    if not good.update(spent_at=now):
        return None
    return code.get().user


def revoke(*, user: User) -> None:
    now = timezone.now()
    user.codes.filter(expires_at__gt=now).update(expires_at=now)


def revoke_own(*, user: User, session_key: str) -> None:
    """Revoke the code that this device made for its own user: it may still be on screen."""
    now = timezone.now()
    user.codes.filter(session_key=session_key, expires_at__gt=now).update(expires_at=now)


def is_for(user: User, *, typed: str) -> bool:
    return user.codes.filter(digest=_digest(_bare(typed))).exists()


def _bare(typed: str) -> str:
    return typed.rpartition("code=")[2].split("&")[0]


def _digest(code: str) -> str:
    bare = re.sub("[^A-Z0-9]", "", code.upper())
    return salted_hmac("accounts.sign-in-code", bare, algorithm="sha256").hexdigest()
