"""Django's `migrate`, which first backs up a family's SQLite site."""

from typing import Any

from django.core.management.commands import migrate

from hosting import preflight
from hosting.backups import taking


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        preflight.check_folder()
        preflight.check_database()
        only_looking = options["plan"] or options["check_unapplied"]
        if not only_looking and taking.is_automatic() and is_an_upgrade():
            self.stdout.write(f"Saved {taking.take_and_thin_out('before-upgrade')}")
        super().handle(*args, **options)


def is_an_upgrade() -> bool:
    return preflight.has_tables() and preflight.needs_migrating()
