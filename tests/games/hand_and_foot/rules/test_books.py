import pytest

from tests.games.hand_and_foot.rules.positions import (
    RED,
    books,
    discard,
    draw,
    hand,
    lay,
    new,
    on,
    position,
    save,
)
from tests.games.rules.helpers import cards, refused

FOURS = ["4S 4H 4D"]


def test_a_book_starts_with_three_naturals_of_any_suits():
    table = lay(position("9S 9S 9H 5S", books=FOURS), new("9S 9S 9H"))

    assert books(table)[1].cards == cards("9S 9S 9H")
    assert hand(table) == "5S"


@pytest.mark.parametrize(
    ("laid", "reason"),
    [
        ("9S 9H", "at least three"),
        ("9S 9H 8H", "eight of hearts cannot go in a book of nines"),
        ("3S 3C 3S", "three is never laid"),
        ("2S 2H XX", "no book of wilds"),
        ("9S 2H XX", "more wilds than naturals"),
        ("9S 9H 9D 9C 2H 2S 2D XX", "at most 3 wilds"),
    ],
)
def test_what_is_not_a_book(laid, reason):
    with refused(reason):
        lay(position(f"{laid} 5S", books=FOURS), new(laid))


def test_twos_are_not_naturals_of_their_own_rank():
    with refused("Twos are wild"):
        lay(position("2S 2H 2D 5S", books=FOURS, wild_books=True), new("2S 2H 2D", rank="2"))


def test_a_book_may_hold_as_many_wilds_as_naturals():
    table = lay(position("9S 9H 2S XX 5S", books=FOURS), new("9S 9H 2S XX"))

    assert books(table)[1].wilds == 2


def test_a_house_rule_can_ask_for_more_naturals_than_wilds():
    table = position("2S 5S", books=["9S 9H 2H"], wilds_may_equal=False)

    with refused("more naturals than wilds"):
        lay(table, on("9", "2S"))


def test_a_house_rule_can_lower_the_wilds_in_a_book():
    with refused("at most 1 wild"):
        lay(position("2S 5S", books=["9S 9H 9D 2H"], max_wilds=1), on("9", "2S"))


@pytest.mark.parametrize(("last", "colour"), [("9C", "red"), ("XX", "black")])
def test_a_book_closes_at_seven_red_or_black(last, colour):
    table = position(f"{last} 5S", books=["9S 9H 9D 9S 9H 9D"])

    (book,) = books(lay(table, on("9", last)))

    assert not books(table)[0].closed
    assert (book.closed, book.colour) == (True, colour)


def test_a_natural_may_be_saved_on_a_closed_book():
    assert books(lay(position("KC 5S", books=[RED]), save("K", "KC")))[0].saved == ("KC",)


def test_a_wild_cannot_go_on_a_closed_book():
    with refused("closed"):
        lay(position("2H KC 5S", books=[RED]), save("K", "KC 2H"))


def test_past_seven_the_wilds_go_in_first_and_the_spare_naturals_are_saved():
    table = position("9S 9H XX 5S", books=["9S 9H 9D 9C 9S 9H"])

    (book,) = books(lay(table, on("9", "9S 9H XX")))

    assert (book.colour, book.saved) == ("black", cards("9S 9H"))


def test_wilds_must_fit_within_the_seven():
    with refused("room for only 1 wild"):
        lay(position("2S XX 5S", books=["9S 9H 9D 9C 9S 9H"]), on("9", "2S XX"))


def test_there_is_one_open_book_of_a_rank():
    with refused("already have an open book of fours"):
        lay(position("4S 4H 4D 5S", books=FOURS), new("4S 4H 4D"))


def test_once_a_book_has_closed_another_may_start_and_a_natural_goes_on_either():
    table = lay(position("KS KS KH KD KC 5S", books=[RED]), new("KS KS KH"))

    table = lay(table, on("K", "KD"), save("K", "KC"))

    assert [len(book.cards) for book in books(table)] == [8, 4]


def test_cards_are_saved_on_the_latest_closed_book():
    table = lay(position("KC 5S", books=[RED, RED]), save("K", "KC"))

    assert [book.saved for book in books(table)] == [(), ("KC",)]


def test_nobody_plays_on_an_opponents_books():
    table = draw(discard(position("5S 6S", books=FOURS), "5S"))

    with refused("no open book of fours"):
        lay(table, on("4", "4H"))


def test_plays_apply_in_order_and_each_must_be_legal_on_its_own():
    table = position("2S 9D 5S", books=["9S 9H 2H 2D"])

    assert books(lay(table, on("9", "9D"), on("9", "2S")))[0].wilds == 3
    with refused("more wilds than naturals"):
        lay(table, on("9", "2S"), on("9", "9D"))


def test_a_lay_down_needs_a_play_and_a_play_needs_a_card():
    table = position("4C 5S", books=FOURS)

    with refused("Choose cards"):
        lay(table)
    with refused("at least one card"):
        lay(table, on("4", "4C"), on("4"))


def test_a_card_cannot_be_laid_more_often_than_it_is_held():
    with refused("do not have another nine of spades"):
        lay(position("9S 9H 5S", books=FOURS), new("9S 9S 9H"))


def test_a_book_of_wilds_ignores_the_limits_on_wilds_and_is_neither_red_nor_black():
    wilds = "2S 2H 2D 2C XX XX 2S"
    table = position(f"{wilds} 5S", wild_books=True, max_wilds=1, wilds_may_equal=False)

    (book,) = books(lay(table, new(wilds)))

    assert (book.closed, book.colour) == (True, "wild")


def test_a_book_of_wilds_takes_no_natural_and_no_eighth_wild():
    table = position("2S 2H 5S 6S", books=["2S 2H 2D 2C XX XX"], wild_books=True)

    with refused("cannot go in a book of wilds"):
        lay(table, on("W", "5S"))
    with refused("room for only 1 wild"):
        lay(table, on("W", "2S 2H"))
    with refused("closed"):
        lay(table, on("W", "2S"), save("W", "2H"))
