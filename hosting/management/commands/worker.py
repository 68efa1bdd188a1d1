"""Run the scheduler in a process of its own."""

import argparse
import signal
import threading
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connections

from hosting import preflight, process_lock
from hosting.backups import lost_site
from hosting.scheduler import Scheduler


class Command(BaseCommand):
    help = (
        "Play the bots' turns, keep the clocks and send notifications, for `serve --no-scheduler`."
    )

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--heartbeat", type=Path, help="a file to touch while no chore is stuck"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        preflight.check_folder()
        with process_lock.in_use(self.stdout.write):
            preflight.check_database()
            lost_site.check()
            preflight.check_migrated()
            connections.close_all()
            self.work(options["heartbeat"])

    def work(self, heartbeat: Path | None) -> None:
        told_to_stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: told_to_stop.set())
        scheduler = Scheduler(settings.CHORES)
        scheduler.start()
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        while not told_to_stop.wait(1):  # On Windows an endless wait would not hear Ctrl+C.
            if heartbeat and not scheduler.is_stuck():
                heartbeat.touch()
        scheduler.stop()
