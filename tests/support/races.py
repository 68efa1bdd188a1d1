"""Two commands that overlap in the same way every time, on real connections."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.errors import Refused

PATIENCE = 60
_ANY_WAITING = (
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
)


def overlap(first, second):
    """`first` stops once it holds a lock, until `second` has ended or has to wait for it.

    Gives each one's result or refusal. A deadlock raises.
    """
    holding, begun, go_on = threading.Event(), threading.Event(), threading.Event()

    def stop_once_holding(execute, sql, *rest):
        result = execute(sql, *rest)
        if _locks(sql):
            holding.set()
            assert go_on.wait(PATIENCE)
        return result

    def note_beginning(execute, sql, *rest):
        if _locks(sql):
            begun.set()
        return execute(sql, *rest)

    def is_waiting():
        if connection.vendor == "sqlite":
            return begun.is_set()
        with connection.cursor() as cursor:
            cursor.execute(_ANY_WAITING)
            return cursor.fetchone()[0] > 0

    with ThreadPoolExecutor(2) as pool:
        try:
            one = pool.submit(_run, first, stop_once_holding)
            assert holding.wait(PATIENCE)
            other = pool.submit(_run, second, note_beginning)
            while not (other.done() or is_waiting()):
                go_on.wait(0.005)
        finally:
            go_on.set()
        return one.result(), other.result()


def _locks(sql):
    """On SQLite a transaction takes the one write lock as it begins."""
    return sql.startswith("BEGIN") if connection.vendor == "sqlite" else " FOR NO KEY UPDATE" in sql


def _run(call, wrapper):
    try:
        connection.ensure_connection()
        with connection.execute_wrapper(wrapper):
            return call()
    except Refused as refusal:
        return refusal
    finally:
        connection.close()
