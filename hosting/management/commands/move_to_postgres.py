"""Move a site from SQLite to PostgreSQL."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from hosting.backups import restore


class Command(BaseCommand):
    help = "Copy the SQLite site in DATA_DIR into the empty PostgreSQL database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database first.")
        if not settings.SQLITE_FILE.exists():
            raise CommandError(f"There is no SQLite site to move in {settings.DATA_DIR}")
        rows = restore.move_to_postgresql(settings.SQLITE_FILE)
        self.stdout.write(f"Copied {rows} rows. From now on, keep DATABASE_URL set.")
        self.stdout.write(f"{settings.SQLITE_FILE} is unchanged.")
