"""Running a review in a process of its own, which gives way to the server and ends with it.

A thread would hold the interpreter's lock, and so delay every move at every table.
"""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

from games.rules.game import Json

MOST_SECONDS = 90
NICENESS = 10  # Not the lowest priority, which would starve it on a busy computer.
# -P keeps whatever folder the server was started in off the path.
COMMAND = (sys.executable, "-P", "-m", "games.services.coach.worker")


class Failed(Exception):
    """The review's process failed. The text is for the log."""


def run(job: Json) -> Json:
    """Run `worker.findings` on the job in a child process, and return its result."""
    try:
        with start() as child:
            said = _converse(child, json.dumps(job).encode() + b"\n")
    except OSError as error:
        raise Failed(f"its process could not be used ({error})") from None
    if child.returncode == 0:
        with suppress(ValueError, IndexError):
            found: Json = json.loads(said.splitlines()[-1])  # Any warning comes before it.
            return found
    raise Failed(f"its process ended with status {child.returncode}\n{said}")


def start() -> "subprocess.Popen[bytes]":
    """Start the child. It exits when its stdin closes, which happens if this process is killed."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    child = subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
    )
    if sys.platform != "win32":
        with suppress(OSError):  # It has ended already, or the system does not allow it.
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, child.pid, own + NICENESS)
    return child


def _converse(child: "subprocess.Popen[bytes]", job: bytes) -> str:
    """Send the job and read the answer. `communicate` would close stdin, and so end the child."""
    assert child.stdin
    assert child.stdout
    too_long = threading.Timer(MOST_SECONDS, child.kill)
    too_long.daemon = True
    too_long.start()
    try:
        child.stdin.write(job)
        child.stdin.flush()
        said = child.stdout.read()
        child.wait()
    finally:
        too_long.cancel()
    return said.decode(errors="replace")
