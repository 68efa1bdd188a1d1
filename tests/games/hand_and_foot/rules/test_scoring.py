from dataclasses import replace

import pytest

from tests.games.hand_and_foot.rules.positions import (
    BLACK,
    GAME,
    RED,
    discard,
    lay,
    on,
    position,
    score,
)

SEVENS = "7S 7H 7D 7C 7S 7H 7D"
WILDS = "2S 2H 2D 2C XX XX 2S"


def laid(*books, **options):
    return score(position("", foot="", books=books, **options))


def test_books_and_laid_cards_count_for_a_player_and_cards_left_against():
    table = position("3H 3S AS", foot="", books=[f"{RED} KC", "9S 9H 9D 9C 9S 2H XX", "4S 4H 4D"])

    assert score(table) == 195
    assert GAME.result(replace(table, turn=None)).details["lines"][0] == [
        {"label": "1 red book", "points": 500},
        {"label": "1 black book", "points": 300},
        {"label": "Cards on the table", "points": 215},
        {"label": "1 red three left over", "points": -500},
        {"label": "1 black three left over", "points": -300},
        {"label": "1 card left over", "points": -20},
    ]


@pytest.mark.parametrize(
    ("card", "options", "points"),
    [
        *[(f"{rank}S", {}, 5) for rank in "45678"],
        *[(f"{rank}S", {}, 10) for rank in "9TJQK"],
        ("AS", {}, 20),
        ("2S", {}, 20),
        ("XX", {}, 50),
        ("3C", {}, 300),
        ("3D", {}, 500),
        ("8S", {"eight_points": 10}, 10),
        ("9S", {"nine_points": 5}, 5),
        ("3S", {"black_three": 5}, 5),
        ("3H", {"red_three": 0}, 0),
    ],
)
def test_a_card_costs_its_points_in_the_hand_and_in_the_foot_alike(card, options, points):
    assert score(position(card, foot=card, **options)) == -2 * points


def test_house_rules_set_each_bonus():
    assert laid(RED, red_bonus=1) == 1 + 70
    assert laid(BLACK, black_bonus=2) == 2 + 90
    assert laid(WILDS, wild_books=True) == 1500 + 200
    assert laid(WILDS, wild_books=True, wild_bonus=3) == 3 + 200


def test_only_a_closed_red_book_of_sevens_earns_the_sevens_bonus():
    assert laid(SEVENS, sevens_bonus=1000) == 1000 + 500 + 35
    assert laid("7S 7H 7D 7C 7S 7H 2D", "7S 7H 7D", sevens_bonus=1000) == 300 + 50 + 15


def test_a_house_rule_scores_only_the_bonus_and_the_saved_cards_of_a_closed_book():
    table = position(
        "9S 9H XX", foot="4S", books=["9S 9H 9D 9C 9S 9H", "AS AH AD"], closed_cards_score=False
    )

    assert score(lay(table, on("9", "9S 9H XX"))) == 300 + 20 + 60 - 5


@pytest.mark.parametrize(("options", "bonus"), [({}, 0), ({"out_bonus": 100}, 100)])
def test_going_out_earns_a_bonus_only_by_a_house_rule(options, bonus):
    table = discard(position("5S", foot="", books=[RED, BLACK], **options), "5S")

    assert GAME.result(table).scores == (960 + bonus, -20, -20)


def test_a_side_has_one_score_and_loses_what_all_its_players_hold():
    table = position("AS", foot="", books=[RED], seats=4, teams=2)

    assert GAME.result(replace(table, turn=None)).scores == (570 - 20 - 20, -40)
