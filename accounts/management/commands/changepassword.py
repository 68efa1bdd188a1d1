from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.models import User


class Command(changepassword.Command):
    help = "Set a player's password. Their name may be typed as loosely as when signing in."

    def handle(self, *args: Any, **options: Any) -> str | None:
        user = User.objects.named(options["username"] or "")
        if user is None:
            raise CommandError('No player has that name. Type it in quotes: "Grandma Jo".')
        return super().handle(*args, **options | {"username": user.name})
