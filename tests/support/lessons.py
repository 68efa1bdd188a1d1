"""Taking a lesson through the services, and at its page."""

from games.catalogue import GAMES, LESSONS
from games.lessons.lesson import Own
from games.models import Table
from games.services import lesson_tables, move_gate
from tests.support.tables import tend


def begin(user, key, **more):
    return Table.objects.get(pk=lesson_tables.begin(user=user, game=GAMES[key], **more))


def follow(table, moves=None):
    """The learner's moves come from the script, and the bots' from the scheduler."""
    table.refresh_from_db()
    for due in LESSONS[table.game].script[table.version :][:moves]:
        if isinstance(due, Own):
            move_gate.play(
                table_id=table.pk, user_id=table.host_id, version=table.version, move=due.move
            )
            table.refresh_from_db()
        else:
            tend(table)
