"""The seating alone, with no database."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs import seating, sit_outs
from clubs.seating import BOT, History, pair

PARTNERS = ((0, 2), (1, 3))
ALONE = ((0,), (1,), (2,), (3,))
quickly = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def play(people, tables, history, rng, shape=PARTNERS, when=0, **wishes):
    found = seating.arrange(people, [shape] * tables, history, rng, **wishes)
    for seats in found.tables:
        history.add_table([[seats[at] for at in side] for side in shape])
    for person in found.sitting_out:
        history.add_sitter(person, when)
    return found


@pytest.mark.parametrize("seed", range(3))
def test_sixteen_regulars_have_every_partner_before_any_twice(seed):
    history, rng = History(), Random(seed)

    for game in range(1, 16):
        play(range(1, 17), 4, history, rng)
        assert len(history.partners) == 8 * game

    # Each meets 30 opponents among 15 people: twice each would be perfect.
    assert max(history.opponents.values()) <= 4


def test_partners_do_not_repeat_when_other_people_come_each_week():
    history, rng = History(), Random(1)

    for _ in range(10):
        play(rng.sample(range(1, 21), 16), 4, history, rng)

    assert max(history.partners.values()) == 1


def test_without_teams_sixteen_meet_only_new_opponents_in_a_second_game():
    history, rng = History(), Random(1)

    for _ in range(2):
        play(range(1, 17), 4, history, rng, ALONE)

    assert max(history.opponents.values()) == 1


@quickly
@given(st.integers(1, 40), st.booleans(), st.sampled_from([PARTNERS, ALONE]), st.integers(0, 99))
def test_any_number_are_each_seated_once_or_sit_out(count, with_bots, shape, seed):
    people = range(1, count + 1)
    sizes = seating.sizes_with_bots(count, 4) if with_bots or count < 4 else [4] * (count // 4)

    found = play(people, len(sizes), History(), Random(seed), shape)

    seated = [who for table in found.tables for who in table if who != BOT]
    assert sorted([*seated, *found.sitting_out]) == list(people)
    assert len(found.sitting_out) == max(count - sum(sizes), 0)
    bots = [table.count(BOT) for table in found.tables]
    assert max(bots) - min(bots) <= 1


@quickly
@given(st.integers(5, 15).filter(lambda it: it % 4), st.integers(0, 99))
def test_nobody_sits_out_again_until_everyone_has(count, seed):
    history, rng, turns = History(), Random(seed), Counter(dict.fromkeys(range(1, count + 1), 0))

    for game in range(6):
        # Only the turns are remembered: repeats are another test's, and slow to weigh.
        history = History(sat_out=history.sat_out)
        turns.update(play(turns, count // 4, history, rng, when=game).sitting_out)
        assert max(turns.values()) - min(turns.values()) <= 1


@quickly
@given(st.integers(2, 6), st.integers(0, 99))
def test_couples_are_partners_and_those_kept_apart_share_no_table(tables, seed):
    rng = Random(seed)
    people = rng.sample(range(1, 4 * tables + 1), 4 * tables)
    couples = [pair(*people[at : at + 2]) for at in range(0, 2 * tables, 2)]
    apart = [pair(people[0], people[2]), pair(people[1], people[-1])]
    history = History(partners=Counter(dict.fromkeys(couples, 9)))

    found = play(people, tables, history, rng, couples=couples, apart=apart)

    partners = {pair(seats[a], seats[b]) for seats in found.tables for a, b in PARTNERS}
    together = {pair(*it) for seats in found.tables for it in combinations(seats, 2)}
    assert partners >= set(couples)
    assert together.isdisjoint(apart)


def test_two_who_must_be_apart_cannot_make_up_one_table():
    with pytest.raises(seating.Impossible):
        play(range(1, 5), 1, History(), Random(1), apart=[(1, 2)])


@pytest.mark.parametrize(
    ("people", "allowed", "sizes"),
    [(9, range(3, 9), [5, 4]), (7, range(3, 9), [4, 3]), (11, (4, 6), [6, 4]), (2, (4, 6), [])],
)
def test_tables_of_different_sizes_seat_as_many_as_the_rules_let(people, allowed, sizes):
    assert seating.mixed_sizes(people, 4, allowed) == sizes


@pytest.mark.parametrize("count", [5, 9])
@pytest.mark.parametrize("seed", range(5))
def test_an_odd_number_partner_each_other_once_in_as_many_games(count, seed):
    history, rng, people = History(), Random(seed), range(1, count + 1)

    for lap in (1, 2):
        for game in range(count):
            play(people, count // 4, history, rng, when=lap * count + game)
        assert history.partners == dict.fromkeys(combinations(people, 2), lap)


def sitters(count, games, seed, couples=()):
    sat_out, rng, found = {}, Random(seed), []
    for game in range(games):
        found.append(tuple(sit_outs.choose(range(1, count + 1), count % 4, sat_out, couples, rng)))
        for person in found[-1]:
            sat_out.setdefault(person, []).append(game)
    return found


@pytest.mark.parametrize("count", [6, 10, 22])
@pytest.mark.parametrize("seed", range(5))
def test_in_two_laps_no_two_sit_out_together_twice_and_nobody_twice_running(count, seed):
    found = sitters(count, count, seed)

    assert len(set(found)) == count
    assert all(set(one).isdisjoint(other) for one, other in pairwise(found))
    assert set(Counter(it for out in found for it in out).values()) == {2}


@pytest.mark.parametrize("seed", range(5))
def test_a_couple_sits_out_together_and_in_its_turn(seed):
    found = sitters(10, 15, seed, couples=[(1, 2), (3, 7)])

    assert [it for it in found if {1, 2} & set(it)] == [(1, 2)] * 3
    assert [it for it in found if {3, 7} & set(it)] == [(3, 7)] * 3


@quickly
@given(st.integers(2, 8), st.sampled_from([PARTNERS, ALONE]), st.integers(0, 99))
def test_those_who_stay_at_one_table_do_and_a_partner_stays_with_them(tables, shape, seed):
    history, rng, stays = History(), Random(seed), {1: 0, 2: tables - 1, 3: tables - 1}

    for _ in range(2):
        people = range(1, 4 * tables + 1)
        found = play(
            people, tables, history, rng, shape, stays=stays, couples=[(1, 4)], apart=[(2, 5)]
        )

        assert {1, 4} <= set(found.tables[0])
        assert {2, 3, 5} & set(found.tables[-1]) == {2, 3}


def test_a_table_at_which_someone_stays_is_used_however_few_come():
    assert seating.table_numbers(3, [6, 2, 6]) == [6, 2, 1]
    assert seating.table_numbers(3, []) == [1, 2, 3]
