from tests.games.hand_and_foot.rules.positions import (
    discard,
    draw,
    hand,
    lay,
    new,
    on,
    position,
    score,
    take,
)
from tests.games.rules.helpers import cards, refused

FOURS = ["4S 4H 4D"]


def with_bonus(hand, **others):
    return position(hand, red_three_bonus=100, **others)


def threes(table):
    return table.sides[0].red_threes


def test_by_default_a_red_three_stays_in_the_hand():
    assert hand(draw(position("3H", drawn=False))) == "3H 4D 5D"


def test_after_a_draw_each_red_three_is_laid_and_replaced_until_none_is_left():
    table = draw(with_bonus("3H 3S", stock="5S 6S 3D 7S 8S", drawn=False))

    assert (hand(table), threes(table), table.stock) == ("3S 5S 6S 7S", cards("3H 3D"), ("8S",))


def test_red_threes_from_the_pile_are_laid():
    table = take(with_bonus("AS", pile="3H 4C", books=FOURS, drawn=False), on("4"))

    assert (hand(table), threes(table)) == ("AS 4D", ("3H",))


def test_red_threes_in_the_foot_are_laid_when_a_lay_down_picks_it_up():
    table = lay(with_bonus("4C", foot="3H AS", books=FOURS), on("4", "4C"))

    assert (hand(table), threes(table)) == ("AS 4D", ("3H",))


def test_red_threes_in_a_foot_picked_up_by_a_discard_wait_for_the_next_turn():
    table = discard(with_bonus("5S", foot="3H AS", books=FOURS), "5S")

    assert (hand(table), threes(table)) == ("AS 3H", ())


def test_a_red_three_scores_its_bonus_without_a_melt_and_is_no_part_of_one():
    table = draw(with_bonus("3H", foot="", stock="5S 5H 5D", drawn=False))

    assert score(table) == 100 - 15
    with refused("makes 15"):
        lay(table, new("5S 5H 5D"))


def test_keeping_a_discard_is_judged_before_a_red_three_is_laid():
    table = with_bonus("AS", foot="", pile="3H 4C", books=FOURS, drawn=False)

    assert hand(take(table, on("4"))) == "AS 4D"


def test_a_replacement_rebuilds_an_empty_stock():
    table = draw(with_bonus("3H", stock="5S 6S", pile="7S 8S", drawn=False))

    assert (hand(table), table.pile, table.rebuilds) == ("5S 6S 7S", ("8S",), 1)


def test_with_no_replacement_the_round_ends_and_the_threes_still_held_cost():
    table = draw(with_bonus("3H 3D", foot="", stock="5S 6S", pile="8S", drawn=False))

    assert (table.turn, len(threes(table))) == (None, 1)
    assert score(table) == 100 - 500 - 10
