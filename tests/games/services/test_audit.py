import pytest
from django.core.management import CommandError, call_command

from games.models import Move, Round, RoundSecret, Seat, Table
from tests.support.tables import in_play, play_game, play_move, play_round

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def games(host, guest):
    play_game(in_play(host, guest, options={"rounds": 2}))
    live = in_play(host, guest, "steady", game="hand-and-foot")
    play_round(live)
    play_move(live)


def test_sound_games_pass(capsys):
    call_command("audit")

    assert capsys.readouterr().out == "Checked 2 tables and found nothing wrong.\n"


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Move.objects.last().delete(), "stored state differs"),
        (lambda: Move.objects.first().delete(), "unbroken run"),
        (lambda: Move.objects.filter(number=1).update(data={"seat": 7}), "move 2 is illegal"),
        (lambda: Round.objects.finished().update(scores=[1, 2]), "stored scores differ"),
        (lambda: RoundSecret.objects.update(seed="0" * 64), "commitment"),
        (lambda: RoundSecret.objects.update(state="{"), "stored state differs"),
        (lambda: Round.objects.first().delete(), "a round is missing"),
        (lambda: Seat.objects.update(won=True), "final standings"),
        (lambda: Seat.objects.update(user=None), "seat 1 has neither"),
        (lambda: Table.objects.update(turn=7), "stored turn"),
        (lambda: Table.objects.update(version=1), "counts 1 moves"),
    ],
)
def test_damage_is_found_and_named(capsys, damage, finding):
    damage()

    with pytest.raises(CommandError, match="found"):
        call_command("audit")

    assert finding in capsys.readouterr().out
