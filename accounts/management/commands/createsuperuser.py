from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command

from hosting import preflight


class Command(createsuperuser.Command):
    requires_migrations_checks = False  # Django's warning names manage.py, which is not installed.

    def handle(self, *args: Any, **options: Any) -> str | None:
        """Email is optional here, with --noinput too."""
        preflight.check_folder()
        preflight.check_database()
        if not preflight.has_tables():  # Before the first start.
            call_command("migrate", interactive=False, verbosity=0)
        preflight.check_migrated()
        if not options["interactive"]:
            options["email"] = options["email"] or ""
        return super().handle(*args, **options)
