from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from tests.games.hand_and_foot.rules.positions import (
    BLACK,
    GAME,
    RED,
    position,
    with_foot_picked_up,
)
from tests.games.hand_and_foot.screen.taps import SCREEN, lit, look, made, tap

NINES = "9S 9H 9D"
ASKING = {"teams": 2, "ask_partner": True, "partner_foot_needed": False}


def told(table, move):
    move = move | {"seat": 0}
    after = GAME.view(GAME.apply(table, move), None)
    return SCREEN.story(GAME.event(GAME.view(table, None), move, after), "North")


def test_a_natural_that_fits_an_open_and_a_closed_book_lights_both():
    table = position("KH 5S 6S", books=[RED, "KS KH KD", "9S 9H 9D"])

    assert lit(look(table, "KH")) == {"book-0", "book-1", "pile"}


def test_a_book_that_cannot_take_the_cards_says_why():
    table = position("2H 5S 6S", books=[RED])

    assert tap(table, "2H book-0").refused == "A wild cannot go on a closed book."


def test_the_melt_is_counted_as_it_is_staged_and_refused_until_it_is_enough():
    table = position("KH KS KD 9H 9S 2C 5S", number=1)

    staged = tap(table, "KH KS KD new", "9H 9S 2C new").staged
    preview = look(table, staged=staged)

    assert "70 of 90" in preview.parts["staging"]
    assert preview.targets["commit"].refused == "Those books make 70. The melt this round is 90."
    assert sorted(preview.held) == ["2C", "9H", "9S", "KD", "KH", "KS"]


def test_a_melt_can_be_planned_while_waiting_but_not_laid():
    table = replace(position("AH AS AD 5S"), turn=1, drawn=False)

    assert tap(table, "AH AS AD new").staged
    assert tap(table, "AH AS AD new", "commit").refused == "It is not your turn."


def test_the_top_of_the_pile_joins_a_melt_that_was_planned_earlier():
    table = position("5H 5S 5D KH KS KD 6S", pile="4H KC", drawn=False)

    after = made(table, tap(table, "5H 5S 5D new", "KH KS KD new", "pile", "commit"))

    assert [len(book.cards) for book in after.sides[0].books] == [4, 3]
    assert after.hands[0] == ("4H", "6S")


def test_a_wild_on_the_pile_waits_for_the_player_to_choose_its_book():
    table = position("6S 7S", books=["KS KH KD", "9S 9H 9D"], pile="2H", drawn=False)

    assert lit(look(table, staged=tap(table, "pile").staged)) == {"book-0", "book-1"}


def test_drawing_after_all_asks_first_and_drops_the_book_that_needed_the_top_card():
    table = position("KH KS AH AS AD", pile="KC", drawn=False)
    draw = tap(table, "KH KS pile", "AH AS AD new", "stock")

    assert (draw.question.yes, draw.question.optional) == ("Draw", False)
    assert sorted(look(made(table, draw), staged=draw.staged).held) == ["AD", "AH", "AS"]


def test_going_out_with_no_discard_can_close_two_books_in_one_move():
    table = position("KH QH", foot="", books=[RED[3:], BLACK[3:]], final_discard=False)

    assert made(table, tap(table, "KH book-0", "QH book-1", "commit")).went_out == 0


@pytest.mark.parametrize(
    ("card", "question"),
    [
        ("2H", "The two of hearts is wild. Discard it?"),
        ("KH", "You could lay the king of hearts. Discard it?"),
        ("5S", None),
    ],
)
def test_discarding_a_wild_or_a_playable_card_asks_first(card, question):
    asked = tap(position("2H KH 5S", books=["KS KH KD"]), f"{card} pile").question

    assert (asked and asked.text) == question


@pytest.mark.parametrize(
    ("pile", "note"),
    [
        ("4H KC", "You can take the pile: 2 cards."),
        ("KC 3S", "A three on top blocks the pile."),
        ("", "The pile is empty."),
    ],
)
def test_the_pile_says_whether_it_can_be_taken(pile, note):
    table = position("5S 6S", books=["KS KH KD"], pile=pile, drawn=False)

    assert note in SCREEN.piles(GAME.view(table, 0))


def test_a_book_is_named_with_its_count_its_wilds_and_its_colour():
    table = position("5S", books=["9S 9H 9D 2C", f"{RED} KH", BLACK])

    html = SCREEN.laid(GAME.view(table, None), 0, own=False)

    assert "Nines: 4 of 7, 1 wild" in html
    assert "Kings: closed red book, 1 saved" in html
    assert "Queens: closed black book, 2 wilds" in html


def test_the_checklist_says_when_only_a_partners_foot_is_missing():
    table = position("5S 6S", foot="", books=[RED, BLACK], seats=4, teams=2)
    names = ("North", "East", "South", "West")

    waiting = strip_tags(SCREEN.goal(GAME.view(table, 0), names))
    ready = strip_tags(SCREEN.goal(GAME.view(with_foot_picked_up(table, 2), 0), names))

    assert waiting.count("still needed") == 1
    assert "South’s foot: still needed" in waiting
    assert "still needed" not in ready


def test_closing_a_book_and_picking_up_the_foot_are_told_and_cheered():
    table = position("KH", books=[RED[3:]])

    story = told(table, tap(table, "KH book-0").move)

    assert story.text == (
        "North laid 1 card on the kings, closed a red book of kings and picked up the foot."
    )
    assert story.cheer == "Into the foot!"


def test_a_draw_shows_no_card():
    story = told(position("5S", drawn=False), {"type": "draw"})

    assert story.text == "North drew two cards."
    assert story.flights == [("stock", "seat", ["", ""])]


@pytest.mark.parametrize(
    ("table", "chosen"),
    [
        (position("3S 3H 5S 2C", books=[RED]), ("3H",)),
        (position("3S KH KS KD"), ("3S",)),
        (position("5S", books=[RED]), ("5S",)),
        (position("5S 6S", books=[RED]), ()),
        (position("3S KH 5S", books=[RED]), ()),
        (position("3S 5S 5H 5D", books=[RED]), ()),
        (position("3S AH AS AD"), ()),
        (position("3S 5S", books=[RED], drawn=False), ()),
        (position("3S 2C", foot="", books=[RED, BLACK[3:]]), ()),
        (position("3S 2C", foot="", books=[RED, BLACK[3:]], seats=4, **ASKING), ()),
        (position("3S 9C", foot="", books=[RED, BLACK, NINES], seats=4, **ASKING), ()),
        (position("3S 2C", foot="", books=[RED, NINES]), ("3S",)),
        (position("3S 2C", books=[NINES]), ()),
        (position("3S 5S 5H 2C", books=[RED]), ()),
        (position("3S 2S 2H XX", books=[RED], wild_books=True), ()),
        (position("3S 2S 2H XX", books=[RED]), ("3S",)),
        (position("3S 2C 5S", books=[BLACK], wilds_on_black=True), ()),
        (position("3S 2C 5S", books=[NINES]), ("3S",)),
        (position("3S 2C 5S 6S", foot="", books=[NINES]), ()),
        (position("3S 2C 2D 5S", books=[RED[6:]]), ()),
        (position("3S 2C 2D 5S 5H 6S 6H", books=[RED]), ()),
        (position("2C", books=[NINES]), ()),
        (position("2C", books=[RED]), ("2C",)),
    ],
)
def test_a_three_or_the_last_card_is_chosen_once_nothing_is_left_to_lay(table, chosen):
    assert look(table).suggested == chosen


@pytest.mark.parametrize(
    ("table", "steps"),
    [
        (position("2C", books=[RED[3:]]), ["2C book-0"]),
        (position("2C 9C", books=[NINES]), ["2C 9C book-0"]),
        (position("2C", foot="", books=[RED[3:], RED], final_discard=False), ["2C book-0"]),
        (position("2C 5S 6S", books=[NINES], undo=False), ["2C book-0"]),
        (replace(position("2C 5S 6S", books=[NINES]), undos=50), ["2C book-0"]),
        (position("5S 6S", books=[NINES], pile="2C", drawn=False), ["pile", "book-0", "commit"]),
    ],
)
def test_the_first_wild_in_a_book_asks_first_if_it_could_not_be_undone(table, steps):
    action = tap(table, *steps)

    assert not action.question.optional
    assert made(table, action).sides[0].books[0].colour == "black"


@pytest.mark.parametrize(
    ("table", "step"),
    [
        (position("2C 5S", books=[RED[3:]]), "2C book-0"),
        (position("2C", books=[BLACK[3:]]), "2C book-0"),
        (position("KH", books=[RED[3:]]), "KH book-0"),
        (position("5S 5H 2C", books=[NINES]), "5S 5H 2C new"),
    ],
)
def test_a_lay_that_can_be_undone_or_spoils_no_book_asks_nothing(table, step):
    action = tap(table, step)

    assert action.move
    assert action.question is None
