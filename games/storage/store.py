"""Reading a table, and the way to change it.

Every change raises the table's revision under its lock. So each process may keep the tables that
it has read, and one small query tells whether a kept one is still what the database holds.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from core.errors import NoSuchTable
from games import signals
from games.models import Status, Table
from games.models.table import TableQuerySet
from games.storage import turn_state, writer
from games.storage.reader import read
from games.storage.snapshot import Snapshot, Stored

TABLES_KEPT = 1000
_LARGEST_ID = 2**63 - 1
_STAMP = "SELECT token, revision FROM games_table WHERE id = %s"


_kept: OrderedDict[int, Stored] = OrderedDict()
_keeping = threading.Lock()


def load(table_id: int) -> Snapshot:
    return _fetch(table_id, lock=False).snapshot


def load_for(table_id: int, user_id: int) -> Snapshot:
    """The table, if this person sits at it or watches it."""
    snapshot = load(table_id)
    if not snapshot.admits(user_id):
        raise NoSuchTable
    return snapshot


def has_older(table_id: int, revision: int) -> bool:
    """Whether this process's cached copy is older than the table in the database."""
    kept = _kept.get(table_id)
    return kept is not None and kept.snapshot.revision < revision


def lock(table_id: int) -> Stored:
    """Lock the table's row until the surrounding transaction ends."""
    return _fetch(table_id, lock=True)


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Lock a table and yield its row; then save it, and advance the turn state.

    Inside, call `load` only before the first write: the revision is not raised until the end.
    """
    with transaction.atomic():
        before = lock(table_id)
        table = Table.objects.get(pk=table_id)
        yield table
        _follow(before.snapshot, _saved(table))


def open_dealt(table: Table) -> None:
    """Finish as `changing` does, for a table that this transaction has made, filled and dealt."""
    dealt = _saved(table)
    _follow(replace(dealt.snapshot, status=Status.WAITING, players=(), deal=None), dealt)


def lock_all(tables: TableQuerySet) -> TableQuerySet:
    """Lock these tables in a fixed order. The result stays the same set, whatever then changes."""
    rows = Table.objects.filter(pk__in=tables.values("pk")).select_for_update(no_key=True)
    return Table.objects.filter(pk__in=list(rows.order_by("pk").values_list("pk", flat=True)))


@contextmanager
def changing_ended(tables: TableQuerySet) -> Iterator[TableQuerySet]:
    """Change many ended tables at once. They have no turn state, so none is read."""
    with transaction.atomic():
        ended = lock_all(tables.exclude(ended_at=None))
        yield ended
        ended.update(revision=F("revision") + 1)
        revisions = dict(ended.values_list("pk", "revision"))
        transaction.on_commit(
            lambda: signals.ended_tables_changed.send_robust(None, revisions=revisions)
        )


def write(before: Snapshot, change: writer.Change) -> Snapshot:
    """Store a change to a locked table and, once committed, tell every screen."""
    after, entry = writer.save(change), change.made and change.made.entry

    def committed() -> None:
        _keep(after)
        # `send_robust`, because a failed update must not fail a committed move.
        signals.table_changed.send_robust(None, before=before, after=after.snapshot, entry=entry)

    transaction.on_commit(committed)
    return after.snapshot


def stamp_of(table_id: int, *, lock: bool) -> tuple[str, int] | None:
    """A value that identifies the table's stored state, for validating the cache.

    SQLite needs no row lock: its transactions are IMMEDIATE, so each holds the only write lock.
    """
    locking = " FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(_STAMP + locking, [table_id])
        row = cursor.fetchone()
    return (row[0], row[1]) if row else None


def _saved(table: Table) -> Stored:
    table.revision += 1
    table.save()
    return read(table.pk)


def _follow(before: Snapshot, changed: Stored) -> None:
    now = timezone.now()
    step = turn_state.advance(before, changed.snapshot, now)
    write(before, writer.Change(changed.snapshot, step, now, changed.state))


def _fetch(table_id: int, *, lock: bool) -> Stored:
    stamp = stamp_of(table_id, lock=lock) if table_id <= _LARGEST_ID else None
    if stamp is None:
        raise NoSuchTable
    kept = _kept.get(table_id)
    if kept and (kept.token, kept.snapshot.revision) == stamp:
        return kept
    stored = read(table_id)
    # Without the lock, a change may have been committed between two of the queries.
    if not lock and stamp_of(table_id, lock=False) != stamp:
        with transaction.atomic():
            return _fetch(table_id, lock=True)
    transaction.on_commit(lambda: _keep(stored))
    return stored


def _keep(stored: Stored) -> None:
    with _keeping:
        _kept[stored.snapshot.id] = stored
        _kept.move_to_end(stored.snapshot.id)
        while len(_kept) > TABLES_KEPT:
            _kept.popitem(last=False)
