"""Taking a name. Each function raises ValidationError with a sentence for the person."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts import signals
from accounts.models import User
from core import person_names

FIXED_FOR = timedelta(days=30)


def available(text: str, *, to: User | None = None) -> str:
    """The name as it would be stored, if it is valid and nobody else has it."""
    person_names.validate(text)
    User.objects.check_free(text, to=to.pk if to else None)
    return person_names.tidy(text)


@contextmanager
def claiming() -> Iterator[None]:
    """Guard a race: two people can both find a name free, and the unique key refuses one."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise ValidationError(person_names.TAKEN) from None


def register(*, name: str) -> User:
    """An account with a name alone, and no password yet."""
    name = available(name)
    with claiming():
        return User.objects.create_user(name)


def rename(*, user: User, name: str) -> None:
    name = available(name, to=user)
    with claiming():
        User.objects.filter(pk=user.pk).update(username=name, name_key=person_names.key(name))
    user.refresh_from_db(fields=["username", "name_key"])
    signals.send_on_commit(signals.renamed, user=user)


def fix(*, user: User) -> None:
    """Block renaming for a while, so that a name a moderator removed cannot come straight back."""
    user.name_fixed_until = timezone.now() + FIXED_FOR
    user.save(update_fields=["name_fixed_until"])


def why_fixed(user: User) -> str:
    """Why this person may not rename themselves. Empty when they may."""
    if user.name_fixed_until and user.name_fixed_until > timezone.now():
        left = timeuntil(user.name_fixed_until)
        return f"A moderator chose this name, so you cannot change it for another {left}."
    return "You cannot change your name while you are muted." if user.is_muted else ""
