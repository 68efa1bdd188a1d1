"""Whoever becomes a table's host is told, for as long as it is true."""

import pytest

from accounts.models import Note
from games.services import seating, tables
from tests.support.tables import in_play, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)


def told():
    return [note.user for note in Note.objects.current()]


@pytest.mark.parametrize("table_of", [waiting_room, in_play])
def test_the_note_follows_the_role_whether_it_is_handed_on_or_left(table_of, host, guest, third):
    table = table_of(host, guest, third)
    assert told() == []

    tables.hand_on(table_id=table.pk, user=host, heir_id=third.pk)
    assert told() == [third]
    seating.leave(table_id=table.pk, user=third)
    assert told() == [host]


def test_the_note_goes_when_the_table_ends(host, guest):
    table = waiting_room(host, guest)
    seating.leave(table_id=table.pk, user=host)
    assert told() == [guest]

    tables.cancel(table_id=table.pk, user=guest)

    assert told() == []
