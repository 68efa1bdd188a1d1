"""`python -m benchmarks.admin`: every admin list, search and filter, on a site with a long past."""

import argparse
import os
from contextlib import ExitStack

import django
from django.core.management import call_command

from tests.support.stores import PostgreSQL


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.admin")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL")
    parser.add_argument("--tables", type=int, default=10_000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        # The tests' settings, which keep their data in a scratch folder.
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        url = stack.enter_context(PostgreSQL()).url if arguments.postgres else ""
        os.environ["TEST_DATABASE_URL"] = url
        django.setup()
        call_command("migrate", verbosity=0)
        from benchmarks import admin_pages

        admin_pages.fill(arguments.tables)
        admin_pages.measure()


if __name__ == "__main__":
    main()
