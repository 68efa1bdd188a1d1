"""No table is stuck: reminders, stand-ins, the host's role, a turn that ran out, the last round."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts.services import blocks
from core.errors import Refused
from games.models import Move, Status, Watcher
from games.rules import records
from games.selectors import history, presence, waits
from games.services import absence, due_work, guests, last_round, seating, tables
from games.storage import store
from notifications.models import Call
from tests.support.mail import confirm_address
from tests.support.tables import in_play, play_move, play_round, play_turn, tend, wind_on

pytestmark = pytest.mark.django_db(transaction=True)

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def subjects(mail_server):
    return [message["Subject"] for message in mail_server.collect()]


def test_a_turn_with_no_clock_is_recalled_after_a_day_and_after_three(host, guest, mail_server):
    confirm_address(host, "host@example.com")
    table = in_play(host, guest)
    tend(table)
    said = [Call.objects.get().body]

    for wait in (DAY / 2, DAY / 2, DAY, DAY, 30 * DAY):
        Call.objects.all().delete()
        wind_on(table, wait)
        due_work.run_due()
        said.append("".join(Call.objects.values_list("body", flat=True)))

    assert [bool(it) for it in said] == [True, False, True, False, True, False]
    assert "waited 1 day " in said[2]
    assert "waited 3 days " in said[4]


def test_a_turn_is_mailed_once_however_often_it_is_paused(host, guest, mail_server):
    confirm_address(host, "host@example.com")
    table = in_play(host, guest, "steady", game="hand-and-foot")
    mail_server.collect()
    tend(table)
    [subject] = subjects(mail_server)
    assert "Hand and Foot" in subject

    play_move(table)
    absence.pause(table_id=table.pk, user=guest)
    absence.resume(table_id=table.pk, user=guest)
    tend(table)
    assert subjects(mail_server) == []

    for _ in range(3):
        play_turn(table)
    tend(table)
    assert subjects(mail_server) == [subject]


class TestTwoAbsentPlayers:
    @pytest.fixture
    def table(self, host, guest, third):
        table = in_play(host, guest, third)
        wind_on(table, waits.WAIT_FOR_THE_ABSENT)
        return table

    def test_the_one_who_is_here_can_seat_a_bot(self, table, guest):
        absence.agree_to_stand_in(table_id=table.pk, user=guest)

        assert store.load(table.pk).players[0].has_stand_in

    def test_someone_who_is_here_is_still_asked(self, table, guest, third):
        presence.renew([(table.pk, third.pk)])

        absence.agree_to_stand_in(table_id=table.pk, user=guest)

        assert not store.load(table.pk).players[0].bot
        assert waits.is_asked(store.load(table.pk), third.pk)


class TestTheHost:
    def settle(self, table, user):
        tables.configure(
            table_id=table.pk, user=user, listed=False, hints=False, spectators=False, pace=None
        )

    def test_keeps_the_role_while_another_acts_for_them(self, host, guest, third):
        table = in_play(host, guest, third)
        absence.hand_to_bot(table_id=table.pk, user=host)

        self.settle(table, guest)
        self.settle(table, host)
        with pytest.raises(Refused, match="Only the host"):
            self.settle(table, third)
        with pytest.raises(Refused, match="Only the host"):
            tables.hand_on(table_id=table.pk, user=guest, heir_id=guest.pk)

        absence.take_back(table_id=table.pk, user=host)
        with pytest.raises(Refused, match="Only the host"):
            self.settle(table, guest)

    def test_hands_it_on_once_and_only_to_someone_seated(self, host, guest, third, outsider):
        table = in_play(host, guest, third)
        with pytest.raises(Refused, match="no longer at this table"):
            tables.hand_on(table_id=table.pk, user=host, heir_id=outsider.pk)

        for _ in range(2):
            tables.hand_on(table_id=table.pk, user=host, heir_id=third.pk)

        assert store.load(table.pk).host_id == third.pk
        with pytest.raises(Refused, match="Only the host"):
            tables.hand_on(table_id=table.pk, user=host, heir_id=guest.pk)


@pytest.mark.parametrize("by", ["moving", "the button"])
def test_a_player_who_comes_back_to_a_turn_that_ran_out_has_missed_none(host, guest, third, by):
    table = in_play(host, guest, third, game="hand-and-foot", pace=60)
    wind_on(table, 2 * MINUTE)
    tend(table)
    assert (table.version, table.out_of_time) == (1, True)

    if by == "the button":
        absence.take_back(table_id=table.pk, user=host)
        tend(table)
        assert (table.version, table.out_of_time) == (1, False)
        assert table.deadline > timezone.now()
    play_turn(table)

    assert store.load(table.pk).players[0].timeouts == 0
    assert Move.objects.exclude(bot="").count() == 1


def test_someone_blocked_stops_watching_when_the_blocker_sits_down(host, guest, third, outsider):
    table = in_play(host, guest, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    blocks.block(by=third, blocked=outsider)
    seating.leave(table_id=table.pk, user=guest)

    seating.join(table_id=table.pk, user=third)

    assert not Watcher.objects.exists()
    assert not store.load(table.pk).admits(outsider.pk)


def test_bots_go_on_when_the_clock_is_set_back(host):
    table = in_play(host, "steady")
    play_move(table)
    due_work.clock_changes.watch()
    earlier = timezone.now() - 10 * MINUTE

    for seconds in (0, 5):
        with mock.patch(
            "django.utils.timezone.now", lambda s=seconds: earlier + timedelta(seconds=s)
        ):
            due_work.run_due()

    assert Move.objects.count() == 2


class TestTheLastRound:
    @pytest.fixture
    def table(self, host, guest):
        return in_play(host, guest, "steady", options={"rounds": 5})

    def agree(self, table, *users, number=0):
        for user in users:
            last_round.agree(table_id=table.pk, user=user, number=number)

    def test_with_everyone_agreed_it_is_played_out_and_the_game_ends(self, table, host, guest):
        self.agree(table, host, host, guest)
        assert store.load(table.pk).is_running

        play_round(table)

        record = history.record(table)
        assert (table.status, record["last_round"], len(record["rounds"])) == ("finished", 0, 1)
        assert table.results.filter(won=True).exists()
        assert records.replay(records.load(record)).finished

    def test_a_voice_is_for_the_round_that_was_seen(self, table, host, guest):
        self.agree(table, host)
        play_round(table)

        with pytest.raises(Refused, match="round 2 has been dealt"):
            self.agree(table, guest)
        self.agree(table, guest, number=1)
        play_round(table)

        assert table.status == Status.PLAYING

    def test_someone_with_a_stand_in_is_not_waited_for(self, table, host, guest):
        absence.hand_to_bot(table_id=table.pk, user=guest)

        self.agree(table, host)

        assert store.load(table.pk).last_round == 0

    def test_one_voice_undoes_it(self, table, host, guest):
        self.agree(table, host, guest)

        last_round.play_on(table_id=table.pk, user=guest, number=0)
        play_round(table)

        assert (table.status, table.last_round) == (Status.PLAYING, None)

    def test_a_spectator_has_no_voice(self, table, outsider):
        with pytest.raises(Refused):
            self.agree(table, outsider)
