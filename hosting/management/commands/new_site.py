"""Start afresh in a data folder that holds an earlier site's backups."""

from typing import Any

from django.core.management import BaseCommand

from hosting import preflight
from hosting.backups import lost_site


class Command(BaseCommand):
    help = "Let an empty database start as a new site. The earlier site's backups are all kept."

    def handle(self, *args: Any, **options: Any) -> None:
        preflight.check_folder()
        preflight.check_database()
        if kept := lost_site.set_backups_aside():
            self.stdout.write(f"The earlier site's backups are now in {kept}")
        self.stdout.write("Start Kitchen Table again, and it will be a new site.")
