"""“Lay all that fit”."""

import pytest

from tests.games.hand_and_foot.rules.positions import BLACK, GAME, RED, position
from tests.games.hand_and_foot.screen.taps import SCREEN, made, tap

KINGS, NINES = "KS KH KD", "9S 9H 9D"


def left(table):
    return " ".join(made(table, tap(table, "lay-all")).hands[0])


def test_every_natural_with_a_book_is_laid_in_one_move_that_one_undo_takes_back():
    table = position("KH KS 9C QH 2C XX 5S 5H 5D 3S", books=[KINGS, NINES, BLACK])

    action = tap(table, "lay-all")
    after = made(table, action)

    assert action.question is None
    assert after.hands[0] == ("2C", "3S", "5S", "5H", "5D", "XX")
    undone = made(after, tap(after, "undo"))
    assert (undone.hands, undone.sides) == (table.hands, table.sides)


def test_an_open_book_comes_before_a_closed_one():
    table = position("KH 5S 6S", books=[RED, KINGS])

    assert [len(it.cards) for it in made(table, tap(table, "lay-all")).sides[0].books] == [7, 4]


def test_no_wild_is_spent_even_on_a_book_of_wilds():
    table = position("KH 2C XX", books=[KINGS, "2H 2S 2D"], wild_books=True)

    assert left(table) == "2C XX"


@pytest.mark.parametrize(
    ("changes", "hand", "yes"),
    [
        ({}, "KH QH", "Pick up the foot"),
        ({"foot": "", "final_discard": False}, "KH QH", "Go out"),
        ({"undo": False}, "KH QH 5S", "Lay"),
    ],
)
def test_it_asks_whenever_it_could_not_be_undone(changes, hand, yes):
    question = tap(position(hand, books=[RED, BLACK], **changes), "lay-all").question

    assert (question.yes, question.optional) == (yes, False)


def test_in_the_foot_it_keeps_what_the_rules_require_and_still_closes_a_book():
    assert left(position("KH 9C 9H", foot="", books=[RED[3:], NINES])) == "9H 9C"
    assert left(position("KH 9C", foot="", books=[RED, BLACK, NINES])) == "KH"


def test_where_no_card_is_saved_it_stops_at_seven():
    table = position("KH KH KH QH 5S", books=[RED[6:], BLACK], save_cards=False)

    assert left(table) == "5S QH KH"


@pytest.mark.parametrize(
    ("table", "offered"),
    [
        (position("KH 5S 6S", books=[KINGS]), True),
        (position("KH 5S 6S", books=[KINGS], drawn=False), False),
        (position("2C 5S 6S", books=[KINGS]), False),
        (position("KH KS KD 5S"), False),
        (position("KH 5S", foot="", books=[KINGS]), False),
    ],
)
def test_the_button_is_there_only_when_it_would_lay_something(table, offered):
    assert ("Lay all that fit" in SCREEN.buttons(GAME.view(table, 0))) == offered
    assert bool(tap(table, "lay-all").refused) != offered
