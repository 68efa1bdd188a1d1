"""The real `kitchen-table` command, as a subprocess."""

import subprocess
import sys

from tests.support.environment import environment
from tests.support.processes import PATIENCE, Process, free_port

COMMAND = [sys.executable, "-m", "config"]


def kitchen_table(*arguments, **settings):
    """Runs a command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(**settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE * 3,
    )


class Server(Process):
    """`Server("serve", "--no-scheduler", DATA_DIR=...)`. A restart keeps the port."""

    ready_text = "Kitchen Table is running"

    def __init__(self, *arguments, DATA_DIR, command=COMMAND, cpus=None, **settings):
        self.port = int(settings.pop("PORT", 0)) or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.env = environment(DATA_DIR=DATA_DIR, PORT=self.port, **settings)
        super().__init__([*command, *arguments], cpus=cpus, env=self.env)


class Worker(Process):
    ready_text = "The worker is running"

    def __init__(self, *arguments, DATA_DIR, cpus=None, **settings):
        env = environment(DATA_DIR=DATA_DIR, **settings)
        super().__init__([*COMMAND, "worker", *arguments], cpus=cpus, env=env)
