"""Print the one-time set-up link, which a production server keeps out of its log."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from hosting import first_run, links


class Command(BaseCommand):
    help = "Print the one-time link that makes the first admin."

    def handle(self, *args: Any, **options: Any) -> None:
        if not first_run.is_open():
            raise CommandError("The site is set up already. `createsuperuser` makes another admin.")
        self.stdout.write(links.absolute(first_run.path()))
