"""Beginning a lesson, and coming back to one."""

from django.db import transaction

from accounts.models import User
from games.catalogue import LESSONS
from games.rules.game import AnyGame
from games.selectors import lessons
from games.services import solo
from games.services.account_lock import lock_account
from games.storage import store


@transaction.atomic
def begin(*, user: User, game: AnyGame, again: bool = False, for_table: int | None = None) -> int:
    """The id of this person's lesson table. One under way is kept, unless they start `again`."""
    lock_account(user)
    lesson, own = LESSONS[game.key], lessons.table_of(user.pk, game.key)
    real = lessons.real_table(user.pk, game.key, for_table)
    came_from_id = real.id if real else None
    if own is None or (again and own.version > 0):
        return solo.lesson(
            user=user,
            game=game,
            options={},
            size=lesson.size,
            seed=lesson.seed,
            came_from_id=came_from_id,
        ).pk
    if own.came_from_id != came_from_id:
        with store.changing(own.id) as table:
            table.came_from_id = came_from_id
    return own.id
