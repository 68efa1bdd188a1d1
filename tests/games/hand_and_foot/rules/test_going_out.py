import pytest

from tests.games.hand_and_foot.rules.positions import (
    BLACK,
    RED,
    discard,
    hand,
    lay,
    on,
    position,
    save,
    take,
    with_foot_picked_up,
)
from tests.games.rules.helpers import refused

FOURS = "4S 4H 4D"
WILDS = "2S 2H 2D 2C XX XX 2S"


def in_the_foot(hand, books=(RED, BLACK), **others):
    return position(hand, foot="", books=[*books, FOURS], **others)


def test_discarding_the_last_card_with_a_red_and_a_black_book_goes_out():
    table = discard(lay(in_the_foot("4C 5S"), on("4", "4C")), "5S")

    assert (table.turn, table.went_out) == (None, 0)


@pytest.mark.parametrize(
    ("closed", "options", "missing"),
    [
        ([RED, RED], {}, "1 black book"),
        ([BLACK], {}, "1 red book"),
        ([RED, BLACK], {"red_needed": 3}, "2 more red books"),
        ([RED, BLACK], {"black_needed": 2}, "1 more black book"),
        ([RED, BLACK], {"wild_books": True, "wild_needed": 1}, "1 wild book"),
        ([RED, WILDS], {"wild_books": True}, "1 black book"),
    ],
)
def test_a_player_who_may_not_go_out_must_keep_two_cards(closed, options, missing):
    with refused(f"Keep two.*needs {missing}"):
        lay(in_the_foot("4C 5S", closed, **options), on("4", "4C"))


def test_a_house_rule_can_ask_for_no_books_at_all():
    table = lay(in_the_foot("4C 5S", [], red_needed=0, black_needed=0), on("4", "4C"))

    assert discard(table, "5S").went_out == 0


def test_the_book_that_a_lay_down_closes_counts_towards_going_out():
    table = in_the_foot("XX 5S", [RED, "9S 9H 9D 9C 9S 9H"])

    assert hand(lay(table, on("9", "XX"))) == "5S"


def test_the_last_card_must_be_discarded_not_laid():
    with refused("Keep one card"):
        lay(in_the_foot("4C 4S"), on("4", "4C 4S"))


def test_cards_that_join_from_the_pile_count_as_kept():
    def facing(pile, **options):
        return in_the_foot("5S", [], pile=pile, drawn=False, **options)

    assert hand(take(facing("9S 4C"), on("4"))) == "5S 9S"
    with refused("Keep two"):
        take(facing("4C"), on("4"))
    with refused("Keep two"):
        take(facing("9S 4C", pile_take=1), on("4"))


def test_going_out_needs_every_partners_foot_picked_up():
    table = with_foot_picked_up(in_the_foot("4C 5S", seats=6, teams=2), 2)

    with refused("partner's foot"):
        lay(table, on("4", "4C"))
    assert hand(lay(with_foot_picked_up(table, 4), on("4", "4C"))) == "5S"


def test_a_house_rule_allows_going_out_without_a_discard():
    laying = in_the_foot("4C 4S", final_discard=False)
    taking = in_the_foot("4S", pile="4C", drawn=False, final_discard=False)

    assert lay(laying, on("4", "4C 4S")).went_out == 0
    assert take(taking, on("4", "4S")).went_out == 0
    with refused("Keep two"):
        lay(in_the_foot("4C 4S", [RED], final_discard=False), on("4", "4C 4S"))


def test_without_a_final_discard_an_empty_hand_still_only_picks_up_the_foot():
    table = lay(position("KC", books=[RED, BLACK], final_discard=False), save("K", "KC"))

    assert (table.turn, table.feet[0]) == (0, ())
