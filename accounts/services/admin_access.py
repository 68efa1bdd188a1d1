"""Who is told when an admin opens a way into someone's account, and so to their cards."""

from datetime import timedelta

from django.utils import timezone

from accounts import signals
from accounts.models import User
from accounts.services import notes, security_mail

NOTICE_STAYS = timedelta(weeks=1)


def announce(*, user: User, admin: User, kind: str, text: str) -> None:
    """Leave a note that cannot be dismissed yet, so that whoever was let in cannot hide it."""
    until = timezone.now() + NOTICE_STAYS
    notes.tell(user=user, text=text, topic=f"{kind}:{admin.pk}", stays_until=until)
    security_mail.send(user=user, template="admin_access", text=text)
    signals.opened_by_admin.send(sender=None, user=user, admin=admin)
