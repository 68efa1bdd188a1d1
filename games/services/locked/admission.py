"""The locks for letting someone into a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games import club_directory
from games.models import Table
from games.services.account_lock import lock_account
from games.storage import store


@contextmanager
def admitting(table_id: int, user: User, *others: int) -> Iterator[Table]:
    """`store.changing`, with the table's club and these accounts locked first.

    So neither a removal from the club nor the deletion of an account misses a newcomer.
    """
    with transaction.atomic():
        club_directory.clubs.hold_club_of(table_id)
        lock_account(user, *others)
        with store.changing(table_id) as table:
            yield table
