"""In Castelino only a declarer who is not caught wins a round."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

from accounts.services import own_data
from games.models import GameResult
from games.services import seating
from tests.support.tables import in_play, play_move, play_round, set_state, state_of

recount = import_module("games.migrations.0013_recount_rounds_won").recount


def showdown(table, *, declarer, hands):
    state = state_of(table)
    set_state(table, replace(state, turn=declarer, hands=tuple((it,) for it in hands.split())))
    play_move(table, {"seat": declarer, "type": "declare"})


def rounds_won():
    """As stored at the game's end, which must be what the upgrade works out too."""
    stored = list(GameResult.objects.values_list("rounds_won", flat=True))
    GameResult.objects.update(rounds_won=9)
    recount(apps, None)
    assert list(GameResult.objects.values_list("rounds_won", flat=True)) == stored
    return stored


@pytest.mark.parametrize("others_score", [False, True])
@pytest.mark.parametrize(("hands", "won"), [("AS 2S KS", [1, 0, 0]), ("2S AS KS", [0, 0, 0])])
def test_catching_the_declarer_wins_no_round(host, guest, third, others_score, hands, won):
    options = {"rounds": 1, "others_score_when_caught": others_score}

    showdown(in_play(host, guest, third, options=options), declarer=0, hands=hands)

    assert rounds_won() == won


def test_a_round_goes_to_whoever_held_the_seat_as_it_ended(host, guest, third):
    table = in_play(host, guest, third, options={"rounds": 4})
    showdown(table, declarer=1, hands="KS AS QS")
    seating.leave(table_id=table.pk, user=guest)
    play_round(table)
    showdown(table, declarer=2, hands="KS QS AS")
    showdown(table, declarer=0, hands="2S AS KS")
    own_data.delete(user=third)

    rounds_won()
    assert guest.results.get().rounds_won == 1
