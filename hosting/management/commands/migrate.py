"""Django's `migrate`, which first backs the site up."""

from typing import Any

from django.core.management.commands import migrate

from hosting import preflight
from hosting.backups import automatic, lost_site


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        preflight.check_folder()
        preflight.check_database()
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        lost_site.check()
        with automatic.around_an_upgrade() as saved:
            if saved:
                self.stdout.write(f"Saved {saved}")
            super().handle(*args, **options)
