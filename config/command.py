"""The `kitchen-table` command: the whole site with no subcommand, and `manage.py` with one."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from config import __version__
from hosting import preflight

USAGE = """\
kitchen-table                    serve the site on this computer
kitchen-table --lan              serve it to the home network too
kitchen-table --port 8001        serve it on another port
kitchen-table backup             save a copy of everything, even while people play
kitchen-table restore FILE       go back to such a copy
kitchen-table createsuperuser    make an admin
kitchen-table --version          say which release this is
kitchen-table help               list every subcommand; `help NAME` explains one"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        return print(USAGE)
    if arguments == ["--version"]:
        return print(__version__)
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage(["kitchen-table", *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.umask(0o077)  # The database holds the seeds of live rounds.
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Reads the settings, to hear of a bad one here.)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except DatabaseError:
        _explain_the_database(migrating=argv[1:2] == ["migrate"])
        raise


def _explain_the_database(*, migrating: bool) -> None:
    """Exit with a one-line explanation if a database error has a common cause."""
    try:
        preflight.check_folder()
        preflight.check_database()
        preflight.check_undamaged()
        if not migrating:
            preflight.check_migrated()
    except CommandError as error:
        sys.exit(str(error))
