import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots.levels import plain_move
from games.bots.match import play_game
from games.catalogue import GAMES
from games.rules import records

MANAGE = Path(__file__).parents[3] / "manage.py"
GAME = GAMES["castelino"]
OPTIONS = GAME.load_options({"rounds": 2})


def run(command, *arguments):
    out = StringIO()
    try:
        call_command(command, *map(str, arguments), stdout=out)
    except SystemExit as stop:
        return out.getvalue(), stop.code
    return out.getvalue(), 0


@pytest.fixture
def record():
    """Seat 0 declares at its first turn of each round, whatever it holds."""
    rounds = []
    for number in range(2):
        seed, moves = str(number) * 64, []
        state = GAME.deal(OPTIONS, seats=3, number=number, starter=1 + number, seed=seed)
        while state.turn:
            moves.append(plain_move(GAME, GAME.view(state, state.turn)))
            state = GAME.apply(state, moves[-1])
        rounds.append((seed, [*moves, {"seat": 0, "type": "declare"}]))
    return records.build(GAME, OPTIONS, ["Ann", "Bo", "Cy"], 1, rounds)


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(record))
        return path

    return save


def test_it_lists_a_seats_mistakes_costliest_first_with_no_database(record, saved):
    nowhere = {"DATABASE_URL": "sqlite:////no/such/folder/db.sqlite3"}
    done = subprocess.run(
        [sys.executable, MANAGE, "coach", saved(record), "--seat", "0", "--json"],
        env=os.environ | nowhere | {"DJANGO_SETTINGS_MODULE": "config.settings"},
        capture_output=True,
        text=True,
        check=True,
    )

    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert {line["round"] for line in lines} == {0, 1}
    assert [line["cost"] for line in lines] == sorted((it["cost"] for it in lines), reverse=True)
    for line in lines:
        assert list(line) == ["round", "move", "better", "cost", "why"]
        *earlier, round_ = record["rounds"][: line["round"] + 1]
        assert round_["moves"][line["move"]]["seat"] == 0
        instead = round_ | {"moves": [*round_["moves"][: line["move"]], line["better"]]}
        records.replay(records.load(record | {"rounds": [*earlier, instead]}))
    # Another process, with other hashes, says the same.
    assert run("coach", saved(record), "--seat", 0, "--json") == (done.stdout, 0)


def test_an_unfinished_round_is_left_out(record, saved):
    record["rounds"][1]["moves"].pop()
    record["seats"][0] = "Ann\x1b[2J"

    out, code = run("coach", saved(record), "--seat", 0)

    assert code == 0
    assert out.startswith("Castelino's Card Game: Ann?[2J, in seat 0\n")
    assert "Round 0\n  Move" in out
    assert "Round 1" not in out


def test_it_says_so_when_there_is_nothing_to_say(record, saved):
    strong = play_game(GAME, GAME.load_options({"rounds": 1}), ["strong"] * 3, seed=3).record

    assert "found no mistake" in run("coach", saved(strong), "--seat", 0)[0]
    assert run("coach", saved(strong), "--seat", 0, "--json") == ("", 0)
    assert "No round" in run("coach", saved(record | {"rounds": []}), "--seat", 0)[0]


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_bad_file_gets_replays_messages(record, saved, tmp_path, flags):
    def agree(path):
        said = run("coach", path, "--seat", 0, *flags)
        return said == run("replay", path, *flags) and said[1] == 1

    assert agree(tmp_path / "missing.json")
    assert agree(saved([]))
    record["rounds"][1]["moves"][1]["seat"] = 7
    assert agree(saved(record))


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_is_not_there_is_refused(record, saved, seat):
    with pytest.raises(CommandError, match=f"no seat {seat}. Its seats are 0 to 2"):
        run("coach", saved(record), f"--seat={seat}")
