"""A real server whose clock is changed on a signal: `start_site(command=COMMAND)`."""

import os
import signal
import sys
import time
from pathlib import Path

import time_machine

from tests.support.processes import wait_until

COMMAND = [sys.executable, "-m", "tests.support.clock"]
DONE = "The clock went back."


def set_back(server):
    server.process.send_signal(signal.SIGUSR1)
    wait_until(lambda: DONE in server.log, "the clock to go back")


def set_to(server, moment):
    file = _wanted_time(server.env)
    file.write_text(str(moment.timestamp()))
    server.process.send_signal(signal.SIGUSR2)
    wait_until(lambda: not file.exists(), "the clock to be set")


def _wanted_time(env):
    return Path(env["DATA_DIR"], "wanted-time")


def _go_to(*_):
    file = _wanted_time(os.environ)
    time_machine.travel(float(file.read_text())).start()
    file.unlink()


def _go_back(*_):
    time_machine.travel(time.time() - 600).start()
    print(DONE, flush=True)


if __name__ == "__main__":
    from config.command import main

    signal.signal(signal.SIGUSR1, _go_back)
    signal.signal(signal.SIGUSR2, _go_to)
    main()
