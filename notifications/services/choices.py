"""Turning kinds of message on and off."""

from collections.abc import Collection
from datetime import UTC

from django.core import signing
from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User
from notifications.models import Call, Channel, Kind, Silence

_signer = signing.Signer(salt="notifications.unsubscribe")


def wanted(user: User, channel: str) -> list[str]:
    silenced = Silence.objects.filter(user=user, channel=channel).values_list("kind", flat=True)
    return [kind for kind in Kind.values if kind not in silenced]


@transaction.atomic
def choose(*, user: User, channel: str, kinds: Collection[str]) -> None:
    """Only these kinds go by this channel from now on, whatever is already queued."""
    Silence.objects.filter(user=user, channel=channel, kind__in=kinds).delete()
    Silence.objects.bulk_create(
        [Silence(user=user, channel=channel, kind=kind) for kind in Kind if kind not in kinds],
        ignore_conflicts=True,
    )
    Call.objects.filter(user=user, channel=channel).exclude(kind__in=kinds).delete()


def stop_mail(*, user: User) -> None:
    choose(user=user, channel=Channel.MAIL, kinds=[])


def unsubscribe_token(user: User) -> str:
    """The token in unsubscribe links. It never expires, and can only stop this person's mail."""
    return _signer.sign(_identity(user))


def owner_of(token: str) -> User | None:
    try:
        identity = _signer.unsign(token)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=identity.partition("-")[0]).first()
    return user if user and _identity(user) == identity else None


def _identity(user: User) -> str:
    """Identifies a user by more than the id, which a restored site may give to someone else."""
    joined = user.date_joined.astimezone(UTC).isoformat()
    digest = salted_hmac("notifications.joined", joined, algorithm="sha256").hexdigest()
    return f"{user.pk}-{digest[:16]}"
