import json

import pytest
from django.db import connection
from django.http import JsonResponse
from django.test import Client

from accounts.services import own_data
from benchmarks import history
from games.models import Table
from games.selectors.history import record
from games.services import seating
from games.storage import store
from tests.support.tables import in_play, play_game, play_round, waiting_room

DOWNLOAD = "/accounts/data/download/"
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def games(host):
    return history.career(host, 3, options={"rounds": 1})


@pytest.fixture
def client(host):
    client = Client()
    client.force_login(host)
    return client


def test_the_streamed_file_is_the_whole_export(client, games, host, guest, monkeypatch):
    monkeypatch.setattr("games.selectors.own_data.ROWS_AT_ONCE", 2)
    in_play(host, guest)
    waiting_room(host, guest)
    host.refresh_from_db()
    whole = own_data.export(host)
    whole |= {key: list(whole[key]) for key in ("tables", "coach")}

    expected = JsonResponse(whole)

    assert json.loads(client.get(DOWNLOAD).getvalue()) == json.loads(expected.content)
    assert len(whole["tables"]) == 5


def test_each_game_is_read_in_its_turn_with_no_transaction_and_none_is_kept(client, games):
    store._kept.clear()
    text = b""

    for piece in client.get(DOWNLOAD):
        assert not connection.in_atomic_block
        if b'"record"' in piece and b'"record"' not in text:
            games[1].delete()
        text += piece

    assert text.count(b'"record"') == 2
    assert not store._kept


def test_every_record_is_the_one_that_its_table_gives(games, host, guest, third):
    with_bots = in_play(host, "steady", third, options={"rounds": 2})
    left, of_the_deleted = (in_play(host, it, options={"rounds": 2}) for it in (guest, third))
    play_round(left)
    seating.leave(table_id=left.pk, user=guest)
    for table in (with_bots, left, of_the_deleted):
        play_game(table)
    own_data.delete(user=third)

    exported = {it["table"]: it["record"] for it in own_data.export(host)["tables"]}

    assert exported == {table.pk: record(table) for table in Table.objects.all()}
    assert "seats" in exported[left.pk]["rounds"][0] or "seats" in exported[left.pk]["rounds"][1]
