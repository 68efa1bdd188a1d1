"""While a partner is asked, they are the one who must act, and the asker's clock waits."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.selectors import waits
from games.services import absence
from games.storage import store
from notifications.models import Call
from tests.games.hand_and_foot.rules.test_partner_question import ready
from tests.support.mail import confirm_address
from tests.support.tables import in_play, play_move, set_state, tend, wind_on

pytestmark = pytest.mark.django_db(transaction=True)

MINUTE = timedelta(minutes=1)
ASK, YES = {"type": "ask"}, {"type": "answer", "yes": True}


@pytest.fixture
def deal(host, guest, third):
    """Host may ask Third, who sits opposite."""

    def deal(**settings):
        options = {"teams": 2, "ask_partner": True}
        table = in_play(
            host, guest, third, "easy", game="hand-and-foot", options=options, **settings
        )
        set_state(table, ready())
        return table

    return deal


def minutes_left(table):
    return round((table.deadline - timezone.now()) / MINUTE)


def test_the_asker_has_the_time_that_was_left_however_long_the_answer_takes(deal):
    table = deal(pace=3600)
    wind_on(table, 40 * MINUTE)

    play_move(table, ASK)
    assert (table.turn, store.load(table.pk).asker, minutes_left(table)) == (2, 0, 60)
    wind_on(table, 50 * MINUTE)
    play_move(table, YES)

    assert (table.turn, store.load(table.pk).asker, minutes_left(table)) == (0, None, 20)


def test_a_partner_whose_time_runs_out_is_answered_for_at_no_cost_to_the_asker(deal):
    table = deal(pace=3600)
    play_move(table, ASK)

    wind_on(table, 61 * MINUTE)
    tend(table)

    assert (table.turn, table.out_of_time, minutes_left(table)) == (0, False, 60)
    assert store.load(table.pk).players[0].timeouts == 0


def test_a_turn_that_ran_out_counts_once_though_its_bot_asks(deal):
    table = deal(pace=3600)
    wind_on(table, 61 * MINUTE)
    while table.turn == 0:
        tend(table)
    assert (table.turn, table.out_of_time) == (2, False)

    play_move(table, YES)
    while table.turn == 0 and not store.load(table.pk).finished:
        tend(table)

    assert store.load(table.pk).players[0].timeouts == 1


def test_the_partner_is_called_and_can_be_stood_in_for(deal, host, guest, third, mail_server):
    confirm_address(third, "third@example.com")
    table = deal()
    play_move(table, ASK)
    tend(table)
    assert "Host needs your answer" in Call.objects.get(user=third).body

    wind_on(table, waits.SHORTEST_WAIT)
    for user in (host, guest):
        absence.agree_to_stand_in(table_id=table.pk, user=user)
    tend(table)

    assert table.turn == 0
