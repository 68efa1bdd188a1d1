import pytest

from games.bots.match import Match
from games.bots.tally import Tally


def won_by(*winners, thinking=()):
    return Match(record={}, totals=[10, 20], winners=list(winners), thinking=list(thinking))


def test_the_interval_is_wilsons():
    tally = Tally([[0], [1]])
    for game in range(100):
        tally.add(won_by(0 if game < 60 else 1))

    assert tally.share(0) == 0.6
    assert tally.interval(0) == pytest.approx((0.5020, 0.6906), abs=0.0001)


def test_a_tie_splits_the_win():
    tally = Tally([[0], [1]])

    tally.add(won_by(0, 1))

    assert (tally.share(0), tally.share(1), tally.mean_score(1)) == (0.5, 0.5, 20)


def test_the_slow_decision_is_the_99th_percentile():
    tally = Tally([[0], [1]])

    tally.add(won_by(0, thinking=[(0, seconds) for seconds in range(1, 201)]))

    assert (tally.slow_decision(0), tally.slow_decision(1)) == (198, 0)
