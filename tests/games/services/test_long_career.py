"""Changes to an account reach all of its finished games at once."""

import pytest
from django.db import transaction

from accounts.services import names, own_data
from benchmarks import account, history
from games.live import hub
from games.models import Seat, Table, Tenure
from games.selectors import audit
from games.services import account_changes, chat, seating
from games.services.locked import lifecycle, seats
from games.storage import store
from tests.support.tables import in_play, play_game, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)
SHORT = {"options": {"rounds": 1}}


def finished(*players):
    table = in_play(*players, **SHORT)
    play_game(table)
    return table


def closed(table):
    with store.changing(table.pk) as row:
        lifecycle.close(row, "It got late.")
    return table


@pytest.fixture
def past(host, guest, third):
    """Hosted and not, alone with bots, with a stand-in, left early, closed and never begun."""
    stood_in, left = in_play(guest, host, **SHORT), in_play(host, guest, third, **SHORT)
    with store.changing(stood_in.pk) as table:
        seats.stand_in(table.seats.get(user=host), "strong")
    seating.leave(table_id=left.pk, user=host)
    for table in (stood_in, left):
        play_game(table)
    games = [finished(host, guest), finished(host, "easy", "easy"), stood_in, left]
    return [*games, closed(in_play(guest, host)), closed(waiting_room(host, guest))]


def rows():
    spans = Tenure.objects.order_by("pk").values_list("end_version", "ended_at")
    return (
        list(Seat.objects.values()),
        [(end, at is None) for end, at in spans],
        list(Table.objects.order_by("pk").values("listed", "status")),
    )


def test_more_games_cost_no_more_queries(host, guest):
    history.career(host, 2, **SHORT)
    history.career(guest, 30, **SHORT)

    few, many = account.costs(host), account.costs(guest)

    for count in ("rename_queries", "delete_queries"):
        assert few[count] == many[count]


def test_a_deletion_leaves_what_going_from_each_table_in_turn_would(past, host, guest):
    with transaction.atomic():
        for seat in host.seats.all():
            seats.vacate(seat.table, seat)
        one_by_one = rows()
        transaction.set_rollback(True)
    kept = [store.load(table.pk) for table in past]

    own_data.delete(user=host)

    assert rows() == one_by_one
    for was in kept:
        now = store.load(was.id)
        assert "Host" in repr(was)
        assert "Host" not in repr(now)
        assert now.chat == was.chat + 1
        assert now.host_id == (guest.pk if was.host_id == guest.pk else None)
        assert audit.findings(was.id) == []


def test_a_new_name_reaches_what_is_kept_and_every_open_page(past, host, guest, monkeypatch):
    others = finished(guest, "easy")
    chat.say(table_id=past[0].pk, user=host, text="Well played")
    kept, heard = [store.load(table.pk) for table in [others, *past]], {}
    monkeypatch.setattr(hub, "publish", heard.__setitem__)

    names.rename(user=host, name="Granny")

    assert store.load(others.pk) is kept.pop(0)
    for was in kept:
        now = store.load(was.id)
        assert ("Host" in repr(now), "Granny" in repr(now), now.chat) == (False, True, was.chat + 1)
        assert heard[hub.table_group(now.id)]["revision"] == now.revision


def test_a_new_picture_shows_at_a_finished_table(host, guest):
    was = store.load(finished(host, guest).pk)

    account_changes.show_new_picture(user=host)

    now = store.load(was.id)
    assert (now.revision, now.chat) == (was.revision + 1, was.chat)
