"""Servers forked from a process that has loaded the site already, which is most of a start's cost.

Each is still a new process that runs the real command. Settings are read as the site is loaded, so
all of one test run's warm servers have the same.
"""

import multiprocessing
import os
import subprocess
from multiprocessing import forkserver
from unittest.mock import patch

from tests.support.environment import environment
from tests.support.processes import Process
from tests.support.servers import COMMAND, Server, Worker

_context = multiprocessing.get_context("forkserver")


def _warm_up(env):
    """Does nothing after the first time."""
    _context.set_forkserver_preload(["tests.support.loaded_site"])
    with patch.dict(os.environ, env, clear=True):
        forkserver.ensure_running()


def _run(arguments, log_file):
    from config.command import main

    with log_file.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    with patch("sys.argv", ["kitchen-table", *arguments]):
        main()


class _Forked(_context.Process):
    """With what Process needs of a Popen."""

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired(self.name, timeout)


def _fork(program, arguments, env):
    _warm_up(env)
    program.log_start = program.log_file.stat().st_size
    program.process = _Forked(target=_run, args=(arguments, program.log_file))
    program.process.start()


class WarmServer(Server):
    def launch(self):
        arguments = self.command[len(COMMAND) :]
        _fork(self, [*arguments, "--port", str(self.port)], self.env)


class WarmCommand(Process):
    """Any other subcommand, such as `migrate`."""

    def __init__(self, *arguments, **settings):
        super().__init__(arguments, env=environment(**settings))

    def launch(self):
        _fork(self, self.command, self.options["env"])

    def run(self):
        self.launch()
        self.process.wait()
        assert self.process.exitcode == 0, self.log


class WarmWorker(Worker):
    def launch(self):
        _fork(self, self.command[len(COMMAND) :], self.options["env"])
