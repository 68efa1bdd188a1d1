"""A night's ranking, on examples and on seeded random nights of 3 to 64 entries."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from clubs.ranking import Game, rank


def game(**totals):
    """`game(ab=10, cd=5)`: a and b beat c and d."""
    return Game([list(side) for side in totals], list(totals.values()))


def table(entries, *games, **terms):
    return [(it.entry, it.number, it.decided_by) for it, _ in rank(entries, games, **terms)]


def test_wins_come_first_and_points_part_those_level_on_wins():
    games = [game(a=10, b=9), game(c=50, d=40)]

    assert table("abcd", *games) == [
        *[("c", 1, "points"), ("a", 2, "points"), ("d", 3, "points"), ("b", 4, "points")]
    ]
    assert [it[0] for it in table("abcd", *games, measure="points")] == list("cdab")


def test_the_game_between_those_tied_decides_when_it_is_put_first():
    games = [game(a=10, b=9), game(b=90, c=1), game(c=2, d=3), game(d=4, a=1)]

    assert table("abcd", *games, tie_breaks=["met", "points"]) == [
        *[("d", 1, ""), ("a", 2, "met"), ("b", 3, "met"), ("c", 4, "")]
    ]


def test_partners_who_nothing_parts_share_a_place():
    assert table("bacd", game(ab=10, cd=5)) == [
        *[("b", 1, ""), ("a", 1, ""), ("c", 3, ""), ("d", 3, "")]
    ]


def test_a_game_sat_out_is_an_average_one_and_a_bye_is_a_win():
    games = [game(a=10, b=5), game(a=20, b=25)]

    found = {it.entry: it for _, it in rank("ab", games, sat_out={"a": 1}, byes={"b": 1})}

    assert (found["a"].wins, found["a"].points) == (1.5, 45)
    assert (found["b"].wins, found["b"].points) == (2, 45)


def test_where_low_scores_win_going_home_early_wins_nothing():
    games = [game(a=10, b=20, c=11), game(a=10, b=20)]

    found = table("abcd", *games, measure="points", lowest_wins=True)

    assert [it[0] for it in found] == list("abcd")


def random_night(size):
    rng, entries, games, out = random.Random(size), list(range(size)), [], Counter()
    per_side = rng.choice([1, 2]) if size > 3 else 1
    for _ in range(4):
        left = rng.sample(entries, size)
        while len(left) >= 2 * per_side:
            sides = [[left.pop() for _ in range(per_side)] for _ in range(2)]
            games.append(Game(sides, [rng.randint(-1, 4) * 100 for _ in sides]))
        out.update(left)
    terms = {
        "sat_out": out,
        "measure": rng.choice(["wins", "points"]),
        "tie_breaks": rng.sample(["points", "average", "met"], rng.randint(0, 3)),
    }
    return entries, games, terms


@pytest.mark.parametrize("size", range(3, 65))
def test_any_night_is_ranked_by_its_results_alone(size):
    entries, games, terms = random_night(size)

    found = rank(entries, games, **terms)

    assert sorted(it.entry for it, _ in found) == entries
    for place, record in found:
        assert place.number == 1 + sum(it.number < place.number for it, _ in found)
        assert record.games == 4
    for (one, above), (other, below) in pairwise(found):
        high, low = (getattr(it, terms["measure"]) for it in (above, below))
        assert high >= low
        if high == low and one.number != other.number and above.scores and below.scores:
            assert {one.decided_by, other.decided_by} <= set(terms["tie_breaks"])
    assert set(rank(entries[::-1], games[::-1], **terms)) == set(found)
    mirrored = [Game(it.sides, [-total for total in it.totals]) for it in games]
    lowest = rank(entries, mirrored, **terms, lowest_wins=True)
    assert [(it.entry, it.number) for it, _ in lowest] == [(it.entry, it.number) for it, _ in found]


@pytest.mark.parametrize("size", range(3, 65, 6))
def test_the_best_in_every_game_wins_however_often_they_sit_out(size):
    entries, games, terms = random_night(size)
    games.append(Game([[size], []], [500, 0]))
    terms["sat_out"][size] = 3

    found = rank([*entries, size], games, **{**terms, "tie_breaks": ["points"]})

    assert (found[0][0].entry, found[0][0].is_shared) == (size, False)
