"""A PostgreSQL and a Redis to throw away, on free loopback ports."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.support.needs import need
from tests.support.processes import Process, free_port


def postgresql_programs():
    """Debian keeps them off the PATH."""
    found = [
        shutil.which("initdb"),
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[::-1],
    ]
    initdb = need(
        next(filter(None, found), None),
        "Install PostgreSQL (`apt install postgresql`, or `brew install postgresql`).",
    )
    return Path(initdb).resolve().parent


def redis_program():
    return need(
        shutil.which("redis-server"),
        "Install Redis (`apt install redis-server`, or `brew install redis`).",
    )


def unprivileged():
    """PostgreSQL refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class PostgreSQL(Process):
    """`url` names an empty database. With `durable=False` commits skip the disk, for speed."""

    ready_text = "ready to accept connections"
    stop_signal = signal.SIGINT  # Its "fast" shutdown, which does not wait for clients.

    def __init__(self, *, durable=True, cpus=None):
        programs, user = postgresql_programs(), unprivileged()
        self.port = free_port()
        self.url = self.url_of("postgres")
        self.folder = tempfile.mkdtemp(prefix="kitchen-table-postgresql-")
        if user:
            os.chown(self.folder, user["user"], user["group"])
        options = {"cwd": self.folder, **user}
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=postgres"]
        initdb += ["--encoding=UTF8", "--locale=C", "data"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", "", "-c", "max_connections=200", *([] if durable else ["-F"])]
        super().__init__(command, cpus=cpus, **options)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def url_of(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def create_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url_of(name)

    def crash(self):
        """Its "immediate" shutdown: the next start has to recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


class Redis(Process):
    ready_text = "Ready to accept connections"

    def __init__(self, *, cpus=None):
        program = redis_program()
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, cpus=cpus, cwd=tempfile.gettempdir())


if __name__ == "__main__":
    # `python -m tests.support.stores pytest ...` runs the tests on a PostgreSQL of their own.
    with PostgreSQL(durable=False) as postgresql:
        env = {**os.environ, "TEST_DATABASE_URL": postgresql.url}
        sys.exit(subprocess.run([sys.executable, "-m", *sys.argv[1:]], env=env).returncode)
