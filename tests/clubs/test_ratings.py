"""What must be true of any rating, whichever model gives it."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.ratings import NEWCOMER, START, Finish, Skill, rate

SKILLS = st.builds(Skill, st.floats(5, 45), st.floats(1, NEWCOMER.sigma))
TOTALS = st.lists(st.integers(0, 4), min_size=2, max_size=8)
seeded = settings(derandomize=True, deadline=None)


def places_for(totals):
    return [1 + sum(other > total for other in totals) for total in totals]


def after(skills, sides, places):
    """A side is its players: members' ids, and None for a bot or a guest."""
    skills = dict(skills)
    rate(skills, [Finish(it, n, places[n]) for n, side in enumerate(sides) for it in side])
    return skills


def test_two_who_share_first_place_are_rated_above_the_third():
    skills = after({}, [[1], [2], [3], [4]], [1, 1, 3, 4])

    first, second, third, last = (skills[it].rating for it in (1, 2, 3, 4))
    assert first == second > third > last
    assert first > START > last


@seeded
@given(SKILLS, TOTALS, st.integers(1, 3))
def test_equals_are_rated_in_the_order_in_which_they_finish(skill, totals, size):
    sides = [range(n * size, (n + 1) * size) for n in range(len(totals))]

    skills = after({it: skill for side in sides for it in side}, sides, places_for(totals))

    ends = sorted((total, skills[side[0]]) for total, side in zip(totals, sides, strict=True))
    for (less, worse), (more, better) in combinations(ends, 2):
        assert worse.sigma == pytest.approx(better.sigma)
        assert worse.mu == pytest.approx(better.mu) if less == more else worse.mu < better.mu


@seeded
@given(st.lists(st.tuples(SKILLS, st.integers(0, 4)), min_size=2, max_size=8))
def test_a_better_score_never_gives_a_lower_rating(players):
    skills, totals = dict(enumerate(it for it, _ in players)), [it for _, it in players]
    sides = [[it] for it in skills]

    plain = after(skills, sides, places_for(totals))
    better = after(skills, sides, places_for([totals[0] + 1, *totals[1:]]))

    assert better[0].rating >= plain[0].rating


@seeded
@given(SKILLS, st.lists(SKILLS, min_size=2, max_size=2), st.lists(st.integers(0, 2), max_size=20))
def test_a_bot_or_guest_partner_is_rated_as_a_member_of_the_same_strength(own, rivals, totals):
    with_guest = {1: own, 3: rivals[0], 4: rivals[1]}
    with_member = with_guest | {2: own}

    for total in totals:
        with_guest = after(with_guest, [[1, None], [3, 4]], places_for([total, 1]))
        with_member = after(with_member, [[1, 2], [3, 4]], places_for([total, 1]))

    assert with_guest == {it: pytest.approx(with_member[it]) for it in (1, 3, 4)}


def test_ten_wins_each_leave_a_bots_partner_level_with_two_members():
    skills = {}
    for places in [[1, 2], [2, 1], [2, 1], [1, 2]] * 5:
        skills = after(skills, [[1, None], [2, 3]], places)

    assert skills[1].rating == pytest.approx(skills[2].rating, abs=15)


def test_nothing_is_learnt_from_bots_and_guests_alone():
    assert after({}, [[1, 2], [None, None]], [1, 2]) == {}
    assert after({}, [[1], [None], [2]], [2, 1, 3]) == after({}, [[1], [2]], [1, 2])
