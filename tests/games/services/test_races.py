"""Real threads on real connections. Only PostgreSQL exercises the row locks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from core.errors import Refused, Stale
from games.models import Move, Round, Table
from games.selectors import audit
from games.services import chat, due_work, move_gate, rematches, seating
from games.storage import store
from tests.support.tables import in_play, next_move, play_game, play_move, register, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = 5


def at_once(*calls):
    """Each call's result, or its refusal."""
    gate = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            gate.wait()
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_of_those_who_race_for_the_last_seat_one_gets_it(host):
    rivals = [register(f"Rival {n}") for n in range(4)]
    for _ in range(TRIES):
        table = waiting_room(host, size=2)

        results = at_once(*(partial(seating.join, table_id=table.pk, user=u) for u in rivals))

        refusals = [str(result) for result in results if result]
        assert refusals == ["Every seat at this table is taken."] * 3
        assert table.seats.count() == 2


def test_a_rounds_last_move_sent_four_times_deals_one_next_round(host, guest):
    table = in_play(host, guest, options={"rounds": TRIES + 1})
    for _ in range(TRIES):
        user_id, version, _ = next_move(table)
        move = {"type": "declare"}
        declare = partial(
            move_gate.play, table_id=table.pk, user_id=user_id, version=version, move=move
        )

        assert at_once(*[declare] * 4) == [None] * 4

    assert (Move.objects.count(), Round.objects.count()) == (TRIES, TRIES + 1)
    assert audit.findings(table.pk) == []


def test_of_different_moves_from_two_tabs_one_is_played(host, guest):
    for seed in range(TRIES):
        table = in_play(host, guest, seed=seed)
        play = partial(move_gate.play, table_id=table.pk, user_id=host.pk, version=0)
        throws = [
            partial(play, move={"type": "turn", "throw": [card], "take": "stock"})
            for card in store.load(table.pk).view(0).hand
        ]

        assert sum(isinstance(result, Stale) for result in at_once(*throws)) == len(throws) - 1
        assert audit.findings(table.pk) == []


def test_several_workers_make_a_bots_move_once(host, settings):
    settings.BOT_PACE = 60
    for seed in range(TRIES):
        table = in_play(host, "steady", "steady", seed=seed)
        play_move(table)
        Table.objects.filter(pk=table.pk).update(due_at=timezone.now())

        at_once(*[due_work.run_due] * 3)

        assert store.load(table.pk).version == 2


def test_workers_that_look_at_once_take_different_tables(host, settings, monkeypatch):
    settings.BOT_PACE = 60
    monkeypatch.setattr(due_work, "BATCH", 2)
    for _ in range(4):
        play_move(in_play(host, "steady", "steady"))
    Table.objects.update(due_at=timezone.now())

    at_once(due_work.run_due, due_work.run_due)

    assert list(Table.objects.values_list("version", flat=True)) == [2] * 4


@pytest.mark.parametrize(
    ("crowd", "late", "taken"),
    [(2, (0, 0), 1), (2, (0, 150), 2), (2, (150, 150), 1), (3, (0, 0), 2)],
)
def test_in_a_crowd_a_table_is_left_a_moment_for_the_worker_that_moved_there_last(
    host, monkeypatch, crowd, late, taken
):
    monkeypatch.setattr(due_work, "CROWD", crowd)
    monkeypatch.setattr(due_work, "FIRST_CALL", timedelta(seconds=120))
    own, anothers = in_play(host, "steady"), in_play(host, "steady")
    Table.objects.filter(pk=anothers.pk).update(revision=anothers.revision + 1)
    for table, seconds in zip((own, anothers), late, strict=True):
        Table.objects.filter(pk=table.pk).update(due_at=timezone.now() - timedelta(seconds=seconds))

    claimed = sorted(it.table_id for it in due_work._claim())

    assert claimed == [own.pk, anothers.pk][:taken]


@pytest.mark.parametrize("change", ["move", "chat"])
def test_a_change_while_work_waits_in_a_batch_neither_hurries_nor_loses_it(
    host, settings, monkeypatch, change
):
    settings.BOT_PACE = 60
    table, due_at = in_play(host, "steady"), timezone.now()
    Table.objects.update(due_at=due_at)
    claims = due_work._claim()
    monkeypatch.setattr(due_work, "_claim", lambda: claims)
    if change == "move":
        play_move(table)
        due_at = Table.objects.get().due_at
    else:
        chat.say(table_id=table.pk, user=host, text="Hello")

    assert due_work.run_due()

    assert not Move.objects.exclude(bot="").exists()
    assert Table.objects.get().due_at == due_at


def test_everyone_asking_for_a_rematch_opens_one_room(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)

    one, other = at_once(
        *(partial(rematches.rematch, table_id=table.pk, user=u) for u in (host, guest))
    )

    assert one == other
    assert Table.objects.count() == 2


def test_a_reader_never_sees_half_a_move(host, guest, third, monkeypatch):
    monkeypatch.setattr(store, "TABLES_KEPT", 0)  # Each reads it as another process would.
    table = in_play(host, guest, third, game="hand-and-foot")
    views, seen = {}, set()

    def write():
        for _ in range(40):
            play_move(table)
            snapshot = store.read(table.pk).snapshot
            views[snapshot.version] = snapshot.view(None)

    def read():
        for _ in range(5000):
            snapshot = store.load(table.pk)
            seen.add((snapshot.version, snapshot.view(None)))
            if snapshot.version == 40:
                return

    views[0] = store.load(table.pk).view(None)
    at_once(write, read)

    assert seen <= set(views.items())
