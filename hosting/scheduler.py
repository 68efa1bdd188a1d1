"""Runs `settings.CHORES`, each on a thread of its own so that a slow one delays no other.

A chore is a function that does some due work and says whether more is waiting. What is due lives in
the database, so any number of schedulers may run, and any of them may be killed.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.db import InterfaceError, OperationalError, close_old_connections, connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

SECONDS_AFTER_A_FAULT = 1.0
SECONDS_TO_STOP = 3.0
SECONDS_UNTIL_STUCK = 300


class Scheduler:
    def __init__(self, chores: Mapping[str, float]) -> None:
        self.stopping = threading.Event()
        self.busy_since: dict[Callable[[], bool], float] = {}
        self.threads = [
            threading.Thread(
                target=self._repeat, args=(import_string(name), seconds), name=name, daemon=True
            )
            for name, seconds in chores.items()
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        """Stop the threads. A slow chore is abandoned: its lease runs out, and it is done again."""
        self.stopping.set()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for thread in self.threads:
            if thread.is_alive():
                thread.join(max(0, deadline - time.monotonic()))

    def is_stuck(self) -> bool:
        long_ago = time.monotonic() - SECONDS_UNTIL_STUCK
        return any(start < long_ago for start in list(self.busy_since.values()))

    def _repeat(self, chore: Callable[[], bool], seconds: float) -> None:
        while not self.stopping.is_set():
            self.busy_since[chore] = time.monotonic()
            pause = _run(chore, seconds)
            del self.busy_since[chore]
            self.stopping.wait(pause)
        connections.close_all()


def _run(chore: Callable[[], bool], seconds: float) -> float:
    """Run a chore once, and return how long to wait before the next run."""
    name = threading.current_thread().name
    try:
        try:
            return 0 if chore() else seconds
        finally:
            close_old_connections()
    except (InterfaceError, OperationalError) as error:
        logger.warning("%s is waiting for the database: %s", name, error)
    except Exception:
        logger.exception("%s failed, and will be tried again", name)
    return max(seconds, SECONDS_AFTER_A_FAULT)
