"""A player's one email address, which others may share."""

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import User


def confirmed_address(user_id: int) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True)
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


@transaction.atomic
def change(*, user: User, email: str) -> EmailAddress | None:
    """The new address, unconfirmed unless it is the old one. An empty one removes it."""
    user.email = email.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    if not email:
        return None
    return EmailAddress.objects.update_or_create(
        user=user, email=user.email, defaults={"primary": True}
    )[0]
