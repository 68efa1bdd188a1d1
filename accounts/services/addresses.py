"""A player's one email address, which others may share."""

from allauth.account.models import EmailAddress, EmailConfirmation
from django.db import transaction

from accounts.models import User
from accounts.services import security_mail


def confirmed_address(user_id: int) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True)
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


@transaction.atomic
def change(*, user: User, email: str) -> EmailAddress | None:
    """Set the address, unconfirmed unless it is unchanged. An empty one removes it."""
    if confirmed_address(user.pk) != email.lower():
        security_mail.send(user=user, template="address_changed")
    user.email = email.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    if not email:
        return None
    return EmailAddress.objects.update_or_create(
        user=user, email=user.email, defaults={"primary": True}
    )[0]


def has_good_link(user: User) -> bool:
    """Whether a link to confirm their address has been sent, and has not expired."""
    return bool(EmailConfirmation.objects.all_valid().filter(email_address__user=user).exists())
