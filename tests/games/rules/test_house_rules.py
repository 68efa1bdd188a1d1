from random import Random

import pytest

from games.catalogue import GAMES
from games.rules import house_rules, standings
from games.rules.game import InvalidOptions
from tests.games.rules.random_play import random_rules

HAND_AND_FOOT, CASTELINO = GAMES["hand-and-foot"], GAMES["castelino"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_the_first_preset_is_the_default_and_each_is_recognised(game):
    assert game.presets[0].options == {}
    for preset in game.presets:
        options = game.load_options(dict(preset.options))
        game.check_seats(options, 4)

        assert house_rules.preset_of(game, options) is preset


@every_game
def test_each_rule_that_departs_from_the_default_gets_one_sentence(game):
    rng, usual = Random(0), game.dump_options(game.load_options({}))
    for _ in range(50):
        options, _ = random_rules(game, rng)
        chosen = game.dump_options(options)

        sentences = house_rules.differences(game, options)

        assert len(sentences) == sum(chosen[it.key] != usual[it.key] for it in game.rules)


def test_differences_state_the_tables_own_numbers():
    options = HAND_AND_FOOT.load_options({"melts": [30, 60, 90], "undo": False})

    assert house_rules.preset_of(HAND_AND_FOOT, options) is None
    assert house_rules.differences(HAND_AND_FOOT, options) == [
        "There is one round for each melt: 30, 60 and 90.",
        "A card laid stays laid: there is no undo.",
    ]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (None, "must be an object"),
        ({"trumps": 2}, "no house rule called 'trumps'"),
        ({"undo": 1}, "true or false"),
        ({"max_wilds": True}, "whole number"),
        ({"max_wilds": 2.0}, "whole number"),
        ({"stack_size": 16}, "from 7 to 15"),
        ({"teams": 1}, "0, 2, 3 or 4"),
        ({"eight_points": 8}, "5 or 10"),
        ({"melts": []}, "1 to 6 numbers"),
        ({"melts": [50] * 7}, "1 to 6 numbers"),
        ({"melts": [301]}, "0 to 300"),
        ({"melts": 50}, "1 to 6 numbers"),
        ({"wild_needed": 1}, "unless books of wilds are allowed"),
        ({"wild_needed": [0, 0, 1], "melts": [50]}, "unless books of wilds are allowed"),
        ({"draw": 1}, "from 2 to 5, or 1 to 6 of those"),
        ({"draw": []}, "one for each round"),
        ({"draw": [2] * 7}, "one for each round"),
        ({"draw": [2, 6], "melts": [50]}, "one for each round"),
        ({"pile_take": [0, False]}, "one for each round"),
        ({"pile_min": [[1]]}, "one for each round"),
        ({"jokers": [2]}, "from 0 to 4"),
        ({"cut_bonus": 501}, "from 0 to 500"),
        ({"target_score": 999}, "0, or a whole number from 1000 to 50000"),
        ({"target_score": False}, "0, or a whole number"),
        ({"target_score": []}, "0, or a whole number"),
        ({"out_by_laying": True}, "cannot both need a last discard"),
        ({"melt_steps": 0}, "empty, or 1 to 6 numbers"),
        ({"melt_steps": [1, 2, 3]}, "only in a game to a target score"),
        ({"melt_steps": [0, 2, 3], "target_score": 1000}, "from 1 to 50000"),
        ({"melt_steps": [1, 3, 3], "target_score": 1000}, "above the one before"),
        ({"melt_steps": [1, 2], "target_score": 1000}, "takes 3 melts, not 4"),
    ],
)
def test_options_out_of_range_are_refused_with_the_reason(options, reason):
    with pytest.raises(InvalidOptions, match=reason):
        HAND_AND_FOOT.load_options(options)


@pytest.mark.parametrize(
    ("game", "options", "playable"),
    [
        (CASTELINO, {}, [2, 3, 4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {}, [3, 4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {"min_players": 2}, [2, 3, 4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {"min_players": 2, "teams": 2}, [4, 6, 8]),
        (HAND_AND_FOOT, {"teams": 3}, [6]),
        (HAND_AND_FOOT, {"teams": 4}, [8]),
        (HAND_AND_FOOT, {"extra_decks": -1, "stack_size": 13}, [3, 4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {"extra_decks": -1, "stack_size": 14}, [4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {"wild_books": True, "wild_needed": 5}, [5, 6, 7, 8]),
        (HAND_AND_FOOT, {"wild_books": True, "wild_needed": 5, "black_needed": 2}, [6, 7, 8]),
        (HAND_AND_FOOT, {"extra_decks": -1, "stack_size": 13, "jokers": 1}, [4, 5, 6, 7, 8]),
        (HAND_AND_FOOT, {"wild_books": True, "wild_needed": 5, "jokers": 0}, [8]),
        (HAND_AND_FOOT, {"wild_books": True, "wild_needed": [0, 5], "melts": [0]}, [5, 6, 7, 8]),
        (
            HAND_AND_FOOT,
            {"wild_books": True, "wild_needed": [5, 0], "black_needed": [1, 5]},
            [5, 6, 7, 8],
        ),
        (
            HAND_AND_FOOT,
            {"wild_books": True, "wild_needed": [0, 5], "black_needed": [1, 1, 1, 1, 1, 2]},
            [6, 7, 8],
        ),
    ],
)
def test_the_rules_decide_how_many_can_play(game, options, playable):
    def can_play(seats):
        try:
            game.check_seats(game.load_options(options), seats)
        except InvalidOptions:
            return False
        return True

    assert [seats for seats in range(11) if can_play(seats)] == playable


def test_partners_sit_alternately():
    assert HAND_AND_FOOT.sides(HAND_AND_FOOT.load_options({"teams": 2}), 4) == ((0, 2), (1, 3))


def test_equal_totals_share_a_rank_and_the_win():
    assert standings.totals([[1, 2], [10, 20]], 2) == [11, 22]
    assert standings.ranks(CASTELINO, [30, 10, 10, 20]) == [4, 1, 1, 3]
    assert standings.winners(CASTELINO, [30, 10, 10]) == [1, 2]
    assert standings.winners(HAND_AND_FOOT, [30, 10, 30]) == [0, 2]
