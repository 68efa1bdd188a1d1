"""Getting what is written onto the disk. On macOS a plain fsync leaves it in the drive's cache."""

import os
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO


def flush(stream: IO[bytes]) -> None:
    stream.flush()
    os.fsync(stream.fileno())
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)


def open_sqlite(file: Path | str) -> sqlite3.Connection:
    """Open SQLite with full syncing, even to read: the last connection checkpoints the WAL."""
    database = sqlite3.connect(file)
    database.execute("PRAGMA fullfsync=ON")
    return database
