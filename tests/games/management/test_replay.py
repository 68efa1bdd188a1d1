import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from games.rules.shuffle import commitment
from tests.games.rules.helpers import SAMPLES

EXPECTED = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text().splitlines()]
GOOD = SAMPLES / "castelino-four-players.json"
MANAGE = Path(__file__).parents[3] / "manage.py"


def run(*arguments):
    out = StringIO()
    try:
        call_command("replay", *map(str, arguments), stdout=out)
    except SystemExit as stop:
        return out.getvalue(), stop.code
    return out.getvalue(), 0


@pytest.fixture
def record():
    return json.loads(GOOD.read_text())


@pytest.fixture
def verdict(tmp_path):
    def of(content):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return json.loads(run("--json", path)[0])

    return of


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda it: it["file"])
def test_the_samples_replay_to_their_known_results(expected):
    out, code = run("--json", SAMPLES / expected["file"])

    line = json.loads(out)
    assert bool(line.pop("reason", None)) == bool(code) == (not expected["ok"])
    assert line | {"file": expected["file"]} == expected


def test_it_needs_no_database_and_prints_a_line_for_each_file_in_order(tmp_path):
    files = [tmp_path / "missing.json", GOOD, tmp_path]
    nowhere = {"DATA_DIR": str(tmp_path), "DATABASE_URL": "postgres:///none?host=" + str(tmp_path)}

    done = subprocess.run(
        [sys.executable, MANAGE, "replay", "--json", *files],
        env=os.environ | nowhere | {"DJANGO_SETTINGS_MODULE": "config.settings"},
        capture_output=True,
        text=True,
    )

    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [False, True, False]
    assert (done.returncode, done.stderr) == (1, "")


def test_a_person_gets_a_score_sheet():
    out, _ = run(SAMPLES / "hand-and-foot-partners-long.json")

    assert ["Total", "12565", "8000"] in [line.split() for line in out.splitlines()]
    assert "Won by Seat 1 & Seat 3." in out


def test_names_cannot_steer_the_terminal(record, tmp_path):
    record["seats"][1] = "\x1b[2J\ud800Ö"
    (tmp_path / "names.json").write_text(json.dumps(record))

    assert "Won by ?[2J?Ö." in run(tmp_path / "names.json")[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_other_encodings_and_line_ends_read_the_same(verdict, record, encoding):
    text = json.dumps(record, indent="\t").replace("\n", "\r\n")

    assert verdict(text.encode(encoding)) == verdict(record)


def test_unknown_keys_are_ignored_and_options_may_be_missing(verdict, record):
    plain = verdict(record)
    del record["options"]
    first = record["rounds"][0]
    record["site"] = first["note"] = first["moves"][0]["at"] = {"any": 1.5}
    first["commitment"] = commitment(first["seed"])

    assert verdict(record) == plain


def test_an_unfinished_game_has_scores_but_no_winner(verdict, record):
    record["rounds"][1]["moves"].pop()
    del record["rounds"][2:]

    assert verdict(record) == {
        "ok": True,
        "finished": False,
        "scores": [[11, 0, 6, 19]],
        "totals": [11, 0, 6, 19],
        "winners": [],
    }
    assert verdict(record | {"rounds": []})["totals"] == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "format"),
        ({"format": True}, "format"),
        ({"format": 1.0}, "format"),
        ({"game": ["castelino"]}, "game"),
        ({"seats": ["North"]}, "2 to 8 players"),
        ({"seats": ["North", 2]}, "seats"),
        ({"first": 4}, "first"),
        ({"first": False}, "first"),
        ({"options": None}, "options"),
        ({"options": {"melts": [50]}}, "melts"),
        ({"options": {"rounds": 4}}, "this game is 4 rounds"),
        ({"rounds": None}, "rounds"),
        ({"rounds": [[]]}, "Round 0"),
        ({"rounds": [{"seed": "A" * 64, "moves": []}]}, "seed"),
        ({"rounds": [{"seed": "a" * 64 + "\n", "moves": []}]}, "seed"),
        ({"rounds": [{"seed": "a" * 64}]}, "moves"),
        ({"rounds": [{"seed": "a" * 64, "commitment": "a" * 64, "moves": []}]}, "commitment"),
        ({"rounds": [{"seed": "a" * 64, "moves": []}] * 2}, "Round 0 is unfinished"),
    ],
)
def test_an_invalid_record_is_told_what_is_wrong(verdict, record, change, reason):
    line = verdict(record | change)

    assert line.keys() == {"ok", "reason"}
    assert reason in line["reason"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not JSON"),
        (b"[]", "JSON object"),
        (b'{"format": NaN}', "NaN"),
        (b'{"format": ' + b"9" * 100_000 + b"}", "format"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"game": "\xff\xfe"}', "not text"),
        (b" " * 5_000_001, "over 5,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_gets_a_reason(verdict, content, reason):
    assert reason in verdict(content)["reason"]


@pytest.mark.parametrize("move", ["declare", None, {}, {"seat": True, "type": "declare"}])
def test_a_malformed_move_is_an_illegal_move(verdict, record, move):
    record["rounds"][1]["moves"][2] = move

    assert verdict(record).items() >= {"ok": False, "round": 1, "move": 2}.items()


def test_a_move_after_the_end_of_its_round_is_illegal(verdict, record):
    moves = record["rounds"][0]["moves"]
    moves.append(moves[-1])

    assert verdict(record)["move"] == len(moves) - 1


def test_the_form_is_checked_first_and_then_faults_come_in_playing_order(verdict, record):
    record["rounds"][1]["moves"][0] = None
    record["rounds"][2]["moves"].pop()
    assert verdict(record)["round"] == 1

    record["rounds"][0]["moves"].pop()
    assert "Round 0 is unfinished" in verdict(record)["reason"]

    record["rounds"][4]["seed"] = ""
    assert "round 4" in verdict(record)["reason"]
