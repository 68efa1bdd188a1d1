import pytest

from tests.games.hand_and_foot.rules.positions import (
    RED,
    books,
    hand,
    new,
    on,
    position,
    save,
    take,
    view,
)
from tests.games.rules.helpers import cards, refused

FOURS = ["4S 4H 4D"]


def facing(pile, hand, **others):
    return position(hand, pile=pile, drawn=False, **{"books": FOURS} | others)


def test_the_top_card_goes_on_an_open_book_and_the_rest_joins_the_hand():
    table = take(facing("9S 3H 4C", "5S"), on("4"))

    assert (hand(table), table.pile, len(books(table)[0].cards)) == ("3H 5S 9S", (), 4)
    assert view(table).fresh == cards("3H 9S")


def test_the_top_card_may_start_a_book_with_one_natural_and_a_wild():
    assert books(take(facing("9S", "9H 2S 5S"), new("9H 2S")))[1].rank == "9"


def test_the_top_card_belongs_to_the_first_play():
    with refused("nine of spades cannot go in a book of fours"):
        take(facing("9S", "4C 9H 9D 5S"), on("4", "4C"), new("9H 9D"))


def test_the_top_card_cannot_go_on_a_closed_book():
    with refused("closed book"):
        take(facing("KS", "5S", books=[RED]), save("K"))


def test_the_top_card_may_be_a_spare_of_the_book_that_its_play_closes():
    table = take(facing("9C", "2S 5S", books=["9S 9H 9D 9S 9H 9D"]), on("9", "2S"))

    assert books(table)[0].saved == ("9C",)


def test_a_wild_on_top_is_used_like_any_wild():
    table = facing("XX", "9S 9H 5S")

    assert books(take(table, on("4")))[0].wilds == 1
    assert books(take(table, new("9S 9H")))[1].wilds == 1


@pytest.mark.parametrize(("pile", "reason"), [("4C 3S", "blocks"), ("3D", "blocks"), ("", "empty")])
def test_a_three_on_top_or_no_top_at_all_cannot_be_taken(pile, reason):
    with refused(reason):
        take(facing(pile, "5S"), on("4"))


def test_the_top_card_counts_towards_the_melt_and_those_under_it_do_not():
    assert books(take(facing("AC", "AS AH 5S", books=[]), new("AS AH")))
    with refused("makes 30"):
        take(facing("XX KC KD", "KS KH 5S", books=[]), new("KS KH"))


def test_cards_under_the_top_cannot_be_played_in_the_same_move():
    with refused("do not have the nine of hearts"):
        take(facing("9H 9S", "9D 5S"), new("9D 9H"))


def test_the_foot_is_picked_up_only_if_nothing_joins_the_hand():
    assert take(facing("9S", "9H 9D"), new("9H 9D")).feet[0] == ()
    assert hand(take(facing("5S 9S", "9H 9D"), new("9H 9D"))) == "5S"


def test_a_house_rule_limits_how_many_cards_leave_the_pile():
    table = take(facing("5S 6S 7S 8S 4C", "AS", pile_take=3), on("4"))

    assert (hand(table), table.pile) == ("AS 7S 8S", cards("5S 6S"))


def test_a_house_rule_asks_for_a_natural_pair_in_the_top_cards_own_play():
    table = facing("4C", "4S 4H 2S 5S", pile_needs_pair=True)

    assert hand(take(table, on("4", "4S 4H"))) == "2S 5S"
    with refused("two fours"):
        take(table, on("4", "4S 2S"), on("4", "4H"))
    with refused("wild on top"):
        take(facing("2C", "2S 2H 4S 4H", pile_needs_pair=True), on("4", "4S 4H"))


def test_a_house_rule_asks_for_a_pile_of_some_size():
    assert take(facing("5S 6S 4C", "AS", pile_min=3), on("4")).pile == ()
    with refused("holds 3 cards"):
        take(facing("6S 4C", "AS", pile_min=3), on("4"))


def test_a_house_rule_asks_for_the_melt_first():
    assert take(facing("4C", "5S", pile_needs_melt=True), on("4")).pile == ()
    with refused("once the melt is made"):
        take(facing("AC", "AS AH 5S", books=[], pile_needs_melt=True), new("AS AH"))
