from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        """Email is optional here, with --noinput too."""
        if not options["interactive"]:
            options["email"] = options["email"] or ""
        return super().handle(*args, **options)
