"""Save a copy of the whole site."""

import argparse
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from hosting import preflight
from hosting.backups import archives


class Command(BaseCommand):
    help = "Save the database and the keys in one file that only you can read. Games may go on."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "where",
            nargs="?",
            type=Path,
            help="a .zip file or a folder; by default, DATA_DIR/backups",
        )

    def handle(self, *args: Any, where: Path | None, **options: Any) -> None:
        preflight.check_folder()
        preflight.check_database()
        if not preflight.has_tables():
            raise CommandError(f"There is no site to back up. DATA_DIR is {settings.DATA_DIR}")
        saved = archives.take(_target(where))
        self.stdout.write("Keep it private: it holds the keys, and the cards of unfinished rounds.")
        self.stdout.write(f"Saved {saved}")


def _target(where: Path | None) -> Path:
    target = (where or archives.folder()).expanduser().resolve()
    if target.is_relative_to(Path(settings.STATIC_ROOT).resolve()):
        raise CommandError("That folder is for the site's public files. Choose another.")
    if target.is_dir():
        return archives.new_name("kitchen-table", target)
    if target.exists():
        raise CommandError(f"{target} already exists. Choose another name.")
    if target.suffix.lower() != ".zip":  # Such as a folder on an unplugged USB stick.
        raise CommandError(f"There is no folder {target}. Give a folder, or a name ending in .zip.")
    return target
