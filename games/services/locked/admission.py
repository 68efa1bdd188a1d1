"""The locks for letting someone into a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import club_directory
from games.models import Table
from games.services.storage import store


@contextmanager
def admitting(table_id: int) -> Iterator[Table]:
    """`store.changing`, with the table's club held first, so no removal misses the newcomer."""
    with transaction.atomic():
        club_directory.clubs.hold_club_of(table_id)
        with store.changing(table_id) as table:
            yield table
