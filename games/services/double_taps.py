"""Opening a table so that a second tap, or a form sent again, opens no second one.

Back can bring up a form long after it was sent, so once its game is under way it opens another.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from core import form_keys
from games.models import Status, Table
from games.services import tables
from games.services.account_lock import lock_account


@transaction.atomic
def play_now(*, user: User, form_key: str = "", **choices: Any) -> Table:
    unplayed = _own(user).filter(status=Status.PLAYING).exclude(rounds__moves__user=user)
    if same := form_keys.made_with(form_key, unplayed):
        return same
    tables.spend_a_table(user)
    return tables.play_now(user=user, form_key=form_key, **choices)


@transaction.atomic
def open_table(*, host: User, form_key: str = "", **choices: Any) -> Table:
    if same := form_keys.made_with(form_key, _own(host).filter(status=Status.WAITING)):
        return same
    tables.spend_a_table(host)
    return tables.open_table(host=host, form_key=form_key, **choices)


def _own(host: User) -> QuerySet[Table]:
    # The second of two taps waits here until the first one's table is committed.
    lock_account(host)
    return Table.objects.filter(host=host)
