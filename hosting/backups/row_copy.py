"""Copies every row between two databases, SQLite or PostgreSQL, a batch at a time."""

import itertools
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Connection
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

from hosting.disk import open_sqlite

BATCH_ROWS = 1000


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy a consistent snapshot of an SQLite database, without blocking writers."""
    with closing(open_sqlite(source)) as live, closing(open_sqlite(target)) as copy:
        live.backup(copy)


def copy_to_file(source: Connection, file: Path) -> None:
    """Copy into a new SQLite file, with the schema that `source` has, however old."""
    loader = MigrationLoader(source)
    applied = list(loader.applied_migrations)
    if set(applied) - set(loader.disk_migrations):
        raise CommandError("The database is from a newer Kitchen Table. Upgrade this one first.")
    apps = loader.project_state(applied).apps
    with opened(file) as copy:
        with copy.schema_editor() as editor:
            for model in apps.get_models():
                if _has_table(model):
                    editor.create_model(model)
        recorder = MigrationRecorder(copy)
        recorder.ensure_schema()
        recorder.migration_qs.bulk_create(MigrationRecorder(source).migration_qs)
        copy_rows(source, copy, apps)


@contextmanager
def opened(file: Path) -> Iterator[Connection]:
    """An SQLite file as a second database."""
    connections["file"] = _connect(file, "file")
    try:
        yield connections["file"]
    finally:
        connections["file"].close()
        del connections["file"]


@contextmanager
def as_default(file: Path) -> Iterator[None]:
    """On this thread, migrations and services work on the file in place of the site's database."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = _connect(file, DEFAULT_DB_ALIAS)
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS].close()
        connections[DEFAULT_DB_ALIAS] = usual
        ContentType.objects.clear_cache()


def _connect(file: Path, alias: str) -> Connection:
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    return DatabaseWrapper(connections.configure_settings(config)["default"], alias)


def _has_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def copy_rows(source: Connection, target: Connection, apps: Apps = installed_apps) -> int:
    """Replace everything in `target`, atomically. Return the number of rows."""
    models = [model for model in apps.get_models(include_auto_created=True) if _has_table(model)]
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":  # One consistent snapshot, while games go on.
            _execute(source, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in models]
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        return sum(_copy_table(model, source, target) for model in models)


def _copy_table(model: type[Model], source: Connection, target: Connection) -> int:
    """Copy with plain INSERTs: saving through the ORM would overwrite automatic timestamps."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    everything = model._base_manager.using(source.alias).order_by("pk")
    rows = everything.values_list(*(field.attname for field in fields)).iterator(BATCH_ROWS)

    def prepared(row: tuple[Any, ...]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(value, target) for field, value in pairs]

    count = 0
    with target.cursor() as cursor:
        while batch := [prepared(row) for row in itertools.islice(rows, BATCH_ROWS)]:
            cursor.executemany(insert, batch)
            count += len(batch)
    if isinstance(model._meta.pk, AutoField) and (last := last_id(model, source)):
        _continue_after(last, model, target)
    return count


def skip_used_ids(source: Connection, target: Connection) -> None:
    """From now on, `target` gives out no id that `source` has. Both are SQLite files."""
    for model in installed_apps.get_models(include_auto_created=True):
        last = last_id(model, source) or 0
        if last > (last_id(model, target) or 0):
            _continue_after(last, model, target)


def last_id(model: type[Model], source: Connection) -> int | None:
    """The last id given out, even if its row is gone: a session may still name that user."""
    table, key = model._meta.db_table, model._meta.pk.column
    if source.vendor == "sqlite":
        query, values = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table]
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        values = [table, str(key)]
    last: int | None = _execute(source, query, *values)
    return last


def _continue_after(last: int, model: type[Model], target: Connection) -> None:
    table, key = model._meta.db_table, model._meta.pk.column
    if target.vendor == "sqlite":
        _execute(target, "DELETE FROM sqlite_sequence WHERE name = %s", table)
        _execute(target, "INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last)
    else:
        _execute(target, "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table, key, last)


def _execute(connection: Connection, sql: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()[0] if cursor.description else None
