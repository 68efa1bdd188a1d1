"""How each kind of database is opened."""

from pathlib import Path
from typing import Any

import environ

from config.environment import bad_setting


def database(url: str, *, default_file: Path, pool_size: int) -> dict[str, Any]:
    if not url:
        return sqlite(default_file)
    if url.startswith("sqlite:///"):
        return sqlite(Path(url.removeprefix("sqlite:///")))
    if url.startswith("sqlite:"):
        raise bad_setting("DATABASE_URL", "a file's address, such as sqlite:////path/to/file")
    return postgresql(url, pool_size)


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once if another has the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a commit is on the disk before anyone is shown the move. On macOS that also
            # takes fullfsync, since a plain fsync leaves it in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def postgresql(url: str, pool_size: int) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(url, engine="hosting.postgresql")
    if not config.get("NAME"):
        raise bad_setting("DATABASE_URL", "an address that ends with the database's name")
    if pool_size < 10:  # Sockets' threads keep six; pages and chores need the rest.
        raise bad_setting("DATABASE_POOL_SIZE", "10 or more")
    # The pool doubles its pause after each failed connection. Giving up early starts it afresh,
    # so it is back within a second or two of the database, however long that was away.
    pool = {"min_size": 2, "max_size": pool_size, "timeout": 3, "reconnect_timeout": 2}
    usual = {"connect_timeout": 3, "application_name": "kitchen-table"}
    config["OPTIONS"] = {**usual, **config.get("OPTIONS", {}), "pool": pool}
    return config
