"""`make chaos`: real games on real servers that keep failing. See docs/developers/durability.md."""

import argparse
import json
import math
import os
import signal
import sys
import tempfile

import django
from django.conf import settings

from tests.chaos.sites import SITES
from tests.support.environment import environment, forget_the_users_settings
from tests.support.processes import PATIENCE


def arguments():
    parser = argparse.ArgumentParser(prog="make chaos CHAOS_ARGS=...", description=__doc__)
    parser.add_argument("--site", choices=SITES, default="cluster")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument(
        "--minutes", type=float, default=math.inf, help="after which no more faults are made"
    )
    parser.add_argument("--tables", type=int, default=4, help="games, besides the night's")
    parser.add_argument(
        "--errands", type=int, default=1, help="a seating, deal or score at every so many faults"
    )
    parser.add_argument("--seed", type=int, default=1, help="for the faults and the first deals")
    parser.add_argument("--short", action="store_true", help="games of one round")
    parser.add_argument(
        "--pause",
        type=float,
        default=0.02,
        help="seconds that a player takes, unless a fault is due",
    )
    parser.add_argument(
        "--catch-up", type=float, default=10, help="seconds that a screen has, after a recovery"
    )
    return parser.parse_args()


def main():
    options = arguments()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the servers are stopped.
    with (
        tempfile.TemporaryDirectory(prefix="kitchen-table-chaos-") as folder,
        SITES[options.site](folder) as site,
    ):
        forget_the_users_settings()
        os.environ.update(environment(DATA_DIR=folder, DATABASE_URL=site.database_url))
        django.setup()
        if site.database_url:  # The checks wait for a slow computer, where a server would give up.
            options_of_database = settings.DATABASES["default"]["OPTIONS"]
            options_of_database |= {"pool": False, "connect_timeout": PATIENCE}
        from tests.chaos.run import Run

        report = Run(site, options).report()
    print(json.dumps(report))
    return 1 if report["problems"] else 0


sys.exit(main())
