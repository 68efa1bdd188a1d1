import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refused
from games.models import Move, Pause, Status, Table
from games.selectors import advice, presence, waits
from games.services import absence, due_work, moderator_actions, move_gate
from games.services.locked import table_calls
from games.storage import store
from notifications.models import Call
from tests.support.tables import in_play, play_move, play_round, play_turn, tend, wind_on

pytestmark = pytest.mark.django_db(transaction=True)

MINUTE = timedelta(minutes=1)


@pytest.fixture
def calls(monkeypatch):
    """What is handed to the notifications app, which has its own tests of the sending."""
    made = []
    monkeypatch.setattr(
        table_calls, "notify", lambda **call: made.append((call["user_id"], call["title"]))
    )
    return made


def run_out(table):
    turn = table.turn
    wind_on(table, 3 * MINUTE)
    while table.turn == turn:
        tend(table)


def test_a_bot_waits_its_pace_and_then_moves_with_no_browser_open(host, settings):
    settings.BOT_PACE = 30
    table = in_play(host, "steady")
    play_move(table)

    assert not due_work.run_due()
    wind_on(table, timedelta(seconds=30))
    assert due_work.run_due()

    assert list(Move.objects.values_list("user", "bot")) == [(host.pk, ""), (None, "steady")]


def test_work_claimed_by_a_worker_that_died_comes_due_again(host, monkeypatch):
    table = in_play(host, "steady")
    play_move(table)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(advice, "decide_for", lambda *_: sys.exit())
        tend(table)

    assert not due_work.run_due()
    wind_on(table, due_work.LEASE)
    assert due_work.run_due()
    assert Move.objects.count() == 2


@pytest.mark.parametrize("fault", ["crash", "illegal"])
def test_a_bot_that_fails_is_logged_and_a_plain_move_is_made(host, monkeypatch, caplog, fault):
    table = in_play(host, "strong")
    play_move(table)

    secret = "the king of hearts"  # Not on the line that raises, which the log quotes.

    def decide(*_):
        if fault == "crash":
            raise KeyError(secret)
        return advice.Decision({"seat": 1, "type": "turn", "throw": [], "take": "stock"}, "")

    monkeypatch.setattr(advice, "decide_for", decide)
    tend(table)

    assert table.version == 2
    assert "The strong bot failed" in caplog.text
    assert secret not in caplog.text


def test_the_player_on_turn_is_called_once_and_not_while_looking(host, guest, calls):
    table = in_play(host, guest)
    presence.renew([(table.pk, host.pk)])
    tend(table)
    assert calls == []

    presence.drop([(table.pk, host.pk)])
    tend(table)

    assert calls == [(host.pk, "Your turn")]
    assert table.due_at == table.turn_since + timedelta(days=1)


def test_nobody_is_called_to_a_game_against_bots(host, calls):
    tend(in_play(host, "easy"))

    assert calls == []


def test_a_queued_call_is_dropped_once_the_turn_is_played_or_the_player_looks(host, guest):
    table = in_play(host, guest)
    topic = f"table:{table.pk}"
    assert table_calls.still_wanted(Call(user=host, kind="turn", topic=topic))

    play_turn(table)
    presence.renew([(table.pk, guest.pk)])

    assert not table_calls.still_wanted(Call(user=host, kind="turn", topic=topic))
    assert not table_calls.still_wanted(Call(user=guest, kind="turn", topic=topic))


def test_with_a_stand_in_only_the_news_of_it_is_still_sent(host, guest):
    table = in_play(host, guest)
    turn, stand_in = f"table:{table.pk}", f"stand-in:{table.pk}"

    absence.hand_to_bot(table_id=table.pk, user=host)
    assert not table_calls.still_wanted(Call(user=host, kind="nudge", topic=turn))
    assert table_calls.still_wanted(Call(user=host, kind="turn", topic=stand_in))

    absence.take_back(table_id=table.pk, user=host)
    assert not table_calls.still_wanted(Call(user=host, kind="turn", topic=stand_in))


def test_a_table_whose_bot_cannot_move_at_all_is_tried_a_minute_later(host, monkeypatch):
    table = in_play(host, "steady")
    play_move(table)
    monkeypatch.setattr(move_gate, "play_for_bot", lambda **_: 1 / 0)

    tend(table)

    assert table.due_at > timezone.now() + due_work.LOOK_AGAIN / 2


def test_being_offline_is_not_absence(host, guest):
    table = in_play(host, guest)

    wind_on(table, timedelta(days=90))
    tend(table)

    assert (table.version, table.paused, table.due_at) == (0, "", None)


def test_the_warning_comes_at_four_fifths_of_the_time(host, guest, calls):
    table = in_play(host, guest, pace=600)
    tend(table)
    assert table.due_at == table.turn_since + 8 * MINUTE

    wind_on(table, 8 * MINUTE)
    tend(table)

    assert calls[-1] == (host.pk, "Your turn is nearly up")
    assert (table.version, table.due_at) == (0, table.deadline)


def test_the_clock_allows_time_for_reading_a_result(host, guest):
    table = in_play(host, guest, pace=30)
    assert table.deadline - table.turn_since == MINUTE / 2

    play_round(table)

    assert table.deadline - table.turn_since == MINUTE * 1.5


def test_when_time_runs_out_a_bot_plays_that_one_turn(host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot", pace=60)

    run_out(table)

    assert set(Move.objects.values_list("user", "bot")) == {(host.pk, "steady")}
    assert store.load(table.pk).players[0].bot == ""
    assert table.deadline > timezone.now()


def test_after_two_turns_in_a_row_the_bot_stays_until_the_player_is_back(host, guest):
    table = in_play(host, guest, pace=60)
    run_out(table)
    play_turn(table)
    run_out(table)
    assert store.load(table.pk).players[0].has_stand_in
    assert (table.host, store.load(table.pk).acting_host_id) == (host, guest.pk)

    absence.take_back(table_id=table.pk, user=host)

    assert not store.load(table.pk).players[0].bot


def test_a_turn_played_between_two_missed_ones_starts_the_count_again(host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot", pace=60)
    run_out(table)
    for _ in range(5):
        play_turn(table)

    run_out(table)

    assert not store.load(table.pk).players[0].bot


def test_a_table_where_bots_stand_in_for_everyone_pauses(host):
    table = in_play(host, "steady", "steady", game="hand-and-foot", pace=30)

    for _ in range(60):
        wind_on(table, MINUTE)
        tend(table)

    assert (table.status, table.paused, table.due_at) == (Status.PLAYING, Pause.ABSENT, None)
    assert Move.objects.filter(seat=0, data__type="discard").count() == 2
    absence.take_back(table_id=table.pk, user=host)
    assert store.load(table.pk).is_running


def test_a_pause_stops_the_clock_and_resuming_gives_the_whole_time(host, guest):
    table = in_play(host, guest, pace=60)
    absence.pause(table_id=table.pk, user=guest)
    wind_on(table, 10 * MINUTE)
    assert (table.deadline, table.due_at) == (None, None)

    absence.resume(table_id=table.pk, user=host)

    table.refresh_from_db()
    assert table.deadline - table.turn_since == MINUTE
    assert table.deadline > timezone.now()


def test_players_cannot_lift_a_moderators_pause(host, guest):
    table = in_play(host, guest)
    moderator_actions.pause(table_id=table.pk)

    absence.pause(table_id=table.pk, user=host)
    absence.hand_to_bot(table_id=table.pk, user=host)
    absence.hand_to_bot(table_id=table.pk, user=guest)
    absence.take_back(table_id=table.pk, user=host)

    with pytest.raises(Refused, match="moderator"):
        absence.resume(table_id=table.pk, user=host)


def test_a_nudge_is_for_another_persons_turn_once_an_hour(host, guest, third, calls):
    table = in_play(host, guest, third)
    with pytest.raises(Refused, match="your own turn"):
        absence.nudge(table_id=table.pk, user=host)

    absence.nudge(table_id=table.pk, user=guest)
    with pytest.raises(Refused, match="last hour"):
        absence.nudge(table_id=table.pk, user=third)
    table.seats.update(nudged_at=timezone.now() - 61 * MINUTE)
    absence.nudge(table_id=table.pk, user=third)

    assert [user_id for user_id, _ in calls] == [host.pk, host.pk]


class TestAgreeingToAStandIn:
    def agree(self, table, user):
        if not waits.is_kept_waiting(store.load(table.pk)):
            wind_on(table, waits.SHORTEST_WAIT)
        absence.agree_to_stand_in(table_id=table.pk, user=user)
        return store.load(table.pk).players[0].has_stand_in

    def test_it_takes_all_the_others(self, host, guest, third):
        table = in_play(host, guest, third, "easy")

        assert [self.agree(table, user) for user in (guest, guest, third)] == [False, False, True]
        assert Table.objects.get().due_at is not None

    def test_a_voice_counts_for_one_turn_only(self, host, guest, third):
        table = in_play(host, guest, third)
        self.agree(table, guest)
        for _ in range(3):
            play_turn(table)

        assert not self.agree(table, third)

    def test_after_a_long_wait_one_voice_is_enough(self, host, guest, third):
        table = in_play(host, guest, third)
        wind_on(table, waits.LONG_WAIT + MINUTE)

        assert self.agree(table, guest)

    def test_not_for_someone_at_the_table_or_under_a_clock(self, host, guest):
        table = in_play(host, guest)
        presence.renew([(table.pk, host.pk)])

        with pytest.raises(Refused, match="at the table now"):
            self.agree(table, guest)
        with pytest.raises(Refused, match="has a clock"):
            self.agree(in_play(host, guest, pace=60), guest)

    def test_not_before_the_table_has_been_kept_waiting(self, host, guest):
        table = in_play(host, guest)

        with pytest.raises(Refused, match="only just begun"):
            absence.agree_to_stand_in(table_id=table.pk, user=guest)
