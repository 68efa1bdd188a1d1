from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError
from django.utils import timezone

from accounts.models import User
from accounts.services import admin_access, notes, passwords


class Command(changepassword.Command):
    help = "Set a player's password. Their name may be typed as loosely as when signing in."

    def handle(self, *args: Any, **options: Any) -> str | None:
        user = User.objects.named(options["username"] or "")
        if user is None:
            raise CommandError('No player has that name. Type it in quotes: "Grandma Jo".')
        said = super().handle(*args, **options | {"username": user.name})
        passwords.after_change(user=user)
        # As with an admin's code, whoever was let in must not be able to dismiss the note.
        until = None if user.is_superuser else timezone.now() + admin_access.NOTICE_STAYS
        text = "Whoever runs this site has given your account a new password."
        notes.tell(user=user, text=text, topic="new-password", stays_until=until)
        return said
