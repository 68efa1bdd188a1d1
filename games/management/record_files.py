"""What the commands that read a record share: its faults, and printing safely."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import OutputWrapper

from games.rules import records
from games.rules.game import Json
from games.rules.records import IllegalRecordedMove, InvalidRecord, Outcome, Record

LONGEST_NAME = 40


class BadFile(Exception):
    """An unusable file. `verdict` describes it as JSON, and the error's text does in words."""

    def __init__(self, verdict: Json, text: str) -> None:
        super().__init__(text)
        self.verdict = verdict


def replayed(path: Path) -> tuple[Record, Outcome]:
    """Raises BadFile."""
    try:
        record = records.read(_content(path))
        return record, records.replay(record)
    except InvalidRecord as fault:
        raise BadFile({"ok": False, "reason": str(fault)}, f"Not a valid record. {fault}") from None
    except IllegalRecordedMove as fault:
        place = {"round": fault.round_number, "move": fault.move_number}
        where = f"round {fault.round_number}, move {fault.move_number} (both count from 0)"
        verdict = {"ok": False, **place, "reason": str(fault)}
        raise BadFile(verdict, f"Illegal move in {where}. {fault}") from None


def show(out: OutputWrapper, lines: Sequence[str]) -> None:
    encoding = getattr(out, "encoding", None) or "utf-8"
    for line in lines:
        out.write(_printable(line).encode(encoding, "replace").decode(encoding))
    out.flush()


@contextmanager
def until_the_reader_goes() -> Iterator[None]:
    """Stop quietly when the output pipe closes, as with `| head`, with no error at exit."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(records.MOST_BYTES + 1)
    except OSError as error:
        raise InvalidRecord(f"The file cannot be read: {error.strerror}.") from None


def _printable(text: str) -> str:
    """Replace unprintable characters, so that a name from a file cannot send terminal escapes."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
