import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rules import records


def simulate(*arguments):
    out, progress = StringIO(), StringIO()
    call_command("simulate", *map(str, arguments), stdout=out, stderr=progress)
    return out.getvalue(), progress.getvalue()


def shares(report):
    return [float(line.split()[2].rstrip("%")) for line in report.splitlines()[2:]]


def test_the_records_replay_to_the_wins_reported(tmp_path):
    report, progress = simulate(
        "castelino", "--seats", "strong, Steady,easy", "--games", 4, "--records", tmp_path / "new"
    )

    saved = [records.read(path.read_bytes()) for path in sorted((tmp_path / "new").iterdir())]
    winners = [records.replay(record).winners for record in saved]
    wins = [sum(1 / len(won) for won in winners if seat in won) for seat in range(3)]
    assert shares(report) == pytest.approx([25 * won for won in wins], abs=0.1)
    assert [record.first for record in saved] == [0, 1, 2, 0]
    assert saved[0].names == ["Seat 1 (strong)", "Seat 2 (steady)", "Seat 3 (easy)"]
    assert "4 of 4" in progress


def test_the_seed_decides_the_games(tmp_path):
    def played(seed):
        simulate(
            "castelino", "--seats=easy,easy", "--games=1", "--seed", seed, "--records", tmp_path
        )
        return (tmp_path / "castelino-1.json").read_text()

    assert played(1) == played(1) != played(2)


def test_options_are_played_and_partners_share_their_wins(tmp_path):
    options = {"teams": 2, "melts": [50]}

    report, _ = simulate(
        *("hand-and-foot", "--seats", "strong,easy,steady,easy", "--games", 1),
        *("--options", json.dumps(options), "--records", tmp_path),
    )

    record = json.loads((tmp_path / "hand-and-foot-1.json").read_text())
    assert record["options"].items() >= options.items()
    assert shares(report)[:2] == shares(report)[2:]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--seats", "easy,clever"], "'clever' is no level"),
        (["--seats", "easy"], "2 to 8 players"),
        (["--seats", "easy,easy", "--games", 0], "1 or more"),
        (["--seats", "easy,easy", "--options", "{rounds: 1}"], "not JSON"),
        (["--seats", "easy,easy", "--options", '{"rounds": 21}'], "from 1 to 20"),
        (["--seats", "easy,easy", "--records", __file__], "cannot write"),
    ],
)
def test_bad_arguments_are_refused_with_the_reason(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        simulate("castelino", *arguments)
