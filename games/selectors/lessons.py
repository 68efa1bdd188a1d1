"""Which lesson a table follows, and how far a person has got."""

from core.errors import NoSuchTable
from games.catalogue import LESSONS
from games.lessons.lesson import Lesson
from games.models import Purpose, Status, Table
from games.storage import store
from games.storage.snapshot import Snapshot


def followed_at(table: Snapshot) -> Lesson | None:
    """The lesson that a table follows. None if it was dealt for an older edition of the lesson."""
    if table.purpose != Purpose.LESSON or table.deal is None:
        return None
    lesson = LESSONS.get(table.game.key)
    return lesson if lesson and lesson.commitment == table.deal.commitment else None


def table_of(user_id: int, game: str) -> Snapshot | None:
    """This person's lesson, under way or played to its end."""
    found = Table.objects.seating(user_id).filter(purpose=Purpose.LESSON, game=game).first()
    if found is None or found.status == Status.CLOSED:
        return None
    try:
        table = store.load(found.pk)
    except NoSuchTable:  # Another tab has just started it again.
        return None
    return table if followed_at(table) else None


def real_table(user_id: int, game: str, table_id: int | None) -> Snapshot | None:
    """The table that a lesson leads back to, for as long as it is open and they are at it."""
    if table_id is None:
        return None
    try:
        table = store.load_for(table_id, user_id)
    except NoSuchTable:
        return None
    return table if table.game.key == game and table.is_unfinished and not table.is_solo else None
