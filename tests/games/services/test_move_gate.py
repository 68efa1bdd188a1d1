import json

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from core.errors import NoSuchTable, Refused, Stale
from games import signals
from games.catalogue import GAMES
from games.models import Move, Round, RoundSecret, Status
from games.rules import records, shuffle
from games.selectors import history
from games.services import absence, guests, move_gate
from games.storage import store
from tests.support.tables import (
    in_play,
    next_move,
    play_game,
    play_move,
    play_round,
    state_after,
    state_of,
)

pytestmark = pytest.mark.django_db(transaction=True)

DECLARE = {"type": "declare"}


@pytest.fixture
def table(host, guest):
    return in_play(host, guest, options={"rounds": 2}, spectators=True)


def play(table, user, move, version=0):
    move_gate.play(table_id=table.pk, user_id=user.pk, version=version, move=move)


@pytest.mark.parametrize(
    ("game", "options"), [("hand-and-foot", {"melts": [50, 90]}), ("castelino", {})]
)
def test_a_whole_game_is_stored_as_a_record_that_replays_to_the_same_scores(
    host, guest, game, options
):
    table = in_play(host, guest, "steady", game=game, options=options)

    play_game(table)

    outcome = records.replay(records.read(json.dumps(history.record(table)).encode()))
    assert table.status == Status.FINISHED
    assert outcome.finished
    assert [seat.total for seat in table.seats.all()] == list(outcome.totals)
    assert [seat.position for seat in table.seats.filter(won=True)] == list(outcome.winners)
    assert (table.due_at, table.turn, table.code) == (None, None, "")


def test_a_move_is_stored_with_who_made_it_and_only_the_keys_of_the_format(table, host):
    play(table, host, {**DECLARE, "seat": 1, "note": "x"})

    move = Move.objects.get()
    assert (move.number, move.user, move.bot) == (0, host, "")
    assert move.data == {"seat": 0, "type": "declare"}


def test_the_same_move_sent_twice_counts_once_even_across_a_new_deal(table, host):
    play(table, host, DECLARE)
    play(table, host, DECLARE)

    assert Move.objects.count() == 1
    assert Round.objects.count() == 2


@pytest.mark.parametrize("version", [-1, 0, 7, 10**30])
def test_any_other_stale_move_is_refused(table, host, guest, version):
    play(table, host, DECLARE)

    with pytest.raises(Stale):
        play(table, guest, DECLARE, version)


def test_a_refused_move_changes_nothing(table, guest):
    before = store.read(table.pk)

    with pytest.raises(Refused, match="turn"):
        play(table, guest, DECLARE)

    after = store.read(table.pk)
    assert (after.state, after.snapshot.revision) == (before.state, before.snapshot.revision)


def test_only_those_seated_can_move(table, outsider):
    with pytest.raises(NoSuchTable):
        play(table, outsider, DECLARE)
    guests.watch(table_id=table.pk, user=outsider)
    with pytest.raises(Refused, match="watching"):
        play(table, outsider, DECLARE)


def test_nobody_moves_at_a_paused_table(table, host, guest):
    absence.pause(table_id=table.pk, user=guest)

    with pytest.raises(Refused, match="paused"):
        play(table, host, DECLARE)


def test_a_bot_cannot_move_for_a_person_who_is_playing(table):
    with pytest.raises(Stale):
        move_gate.play_for_bot(table_id=table.pk, version=0, move={**DECLARE, "seat": 0})


def test_the_next_round_is_dealt_at_once_and_each_player_dismisses_the_result(table, host):
    play_round(table)
    move_gate.dismiss_result(table_id=table.pk, user_id=host.pk, number=0)

    snapshot = store.load(table.pk)
    assert (snapshot.deal.number, snapshot.turn) == (1, 1)
    assert [len(snapshot.unread(seat)) for seat in (0, 1)] == [0, 1]
    assert snapshot.version == table.version
    with pytest.raises(Refused, match="not finished"):
        move_gate.dismiss_result(table_id=table.pk, user_id=host.pk, number=1)


def test_a_record_holds_no_unfinished_round(table):
    play_round(table)
    play_move(table)

    finished, live = table.rounds.all()
    (recorded,) = history.record(table)["rounds"]
    assert shuffle.commitment(recorded["seed"]) == finished.commitment
    with pytest.raises(Refused, match="hidden"):
        state_after(live, 0)


@pytest.mark.parametrize("damage", [{"shape": 0, "state": "[]"}, {"state": "{"}, {"state": "{}"}])
def test_a_state_of_another_shape_or_a_damaged_one_is_rebuilt_from_the_moves(table, damage):
    play_move(table)
    state = state_of(table)

    RoundSecret.objects.update(**damage)

    assert state_of(table) == state


def test_the_log_runs_on_across_a_deal(table):
    play_round(table)
    play_move(table)

    log = history.log(store.load(table.pk))

    assert [entry.version for entry in log] == list(range(1, table.version + 1))
    assert [entry.round for entry in log[-2:]] == [0, 1]


class TestCommits:
    @pytest.fixture
    def announced(self):
        heard = []

        def listen(after, **_):
            heard.append(after)

        signals.table_changed.connect(listen)
        yield heard
        signals.table_changed.disconnect(listen)

    def test_when_a_commit_fails_nobody_hears_of_the_move(self, table, announced, monkeypatch):
        def fail():
            raise OperationalError("disk I/O error")

        with monkeypatch.context() as patch:
            patch.setattr(connection, "commit", fail)
            with pytest.raises(OperationalError):
                play_move(table)

        assert announced == []
        assert (store.load(table.pk).version, Move.objects.count()) == (0, 0)

    def test_a_failed_push_does_not_fail_the_move(self, table, monkeypatch):
        monkeypatch.setattr("games.live.hub.anyone_in", lambda group: 1 / 0)

        play_move(table)

        assert Move.objects.count() == 1

    @pytest.mark.parametrize("game", GAMES)
    def test_what_is_announced_is_what_is_stored(self, host, guest, announced, game):
        table = in_play(host, guest, "steady", game=game, pace=60)
        for _ in range(40):
            play_move(table)
            stored = store.read(table.pk).snapshot
            assert all(
                getattr(announced[-1], name) == getattr(stored, name)
                for name in stored.__match_args__
            )

    def test_an_ordinary_move_is_a_read_and_its_writes(self, host, guest, third):
        table = in_play(host, guest, third, game="hand-and-foot")
        user_id, version, move = next_move(table)

        with CaptureQueriesContext(connection) as queries:
            move_gate.play(table_id=table.pk, user_id=user_id, version=version, move=move)

        verbs = [query["sql"].split()[0] for query in queries]
        writes = ["WITH"] if connection.vendor == "postgresql" else ["INSERT", "UPDATE", "UPDATE"]
        assert verbs == ["BEGIN", "SELECT", *writes, "COMMIT"]
