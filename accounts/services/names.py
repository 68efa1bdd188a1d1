"""Taking a name. Each function raises ValidationError with a sentence for the person."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import naming, signals
from accounts.models import User


def available(text: str, *, to: User | None = None) -> str:
    """The name as it would be stored, if it is valid and nobody else has it."""
    naming.validate(text)
    if User.objects.named(text) not in (None, to):
        raise ValidationError(naming.TAKEN)
    return naming.tidy(text)


@contextmanager
def claiming() -> Iterator[None]:
    """Two people can both find a name free; the unique key turns the second away."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise ValidationError(naming.TAKEN) from None


def register(*, name: str) -> User:
    """An account with a name alone, and no password yet."""
    name = available(name)
    with claiming():
        return User.objects.create_user(name)


def rename(*, user: User, name: str) -> None:
    name = available(name, to=user)
    with claiming():
        User.objects.filter(pk=user.pk).update(username=name, name_key=naming.key(name))
    user.refresh_from_db(fields=["username", "name_key"])
    signals.send_on_commit(signals.renamed, user=user)
