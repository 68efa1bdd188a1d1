"""Cards that are set out stay so until the player moves them, and a tap does what it seems to."""

import random
from dataclasses import replace
from itertools import chain

import pytest

from games.hand_and_foot.rules import advice
from games.hand_and_foot.screen.staged_plays import Staging
from games.rules.game import IllegalMove, MalformedMove
from games.screens import previews
from games.screens.choices import Choice
from tests.games.hand_and_foot.rules.positions import GAME, RED, position
from tests.games.hand_and_foot.screen.taps import SCREEN, held, hinted, lit, look, made, tap
from tests.games.screens.test_previews import legal_moves, random_selection

KINGS = "KS KH KD"


def with_books(table, *books):
    """The same hand, once a partner has laid these."""
    return replace(table, sides=position("5S", books=books, seats=4, teams=2).sides)


@pytest.mark.parametrize(
    ("drawn", "move", "target"),
    [(False, {"type": "draw"}, "stock"), (True, {"type": "discard", "card": "5S"}, "pile")],
)
def test_a_hint_leaves_a_staged_melt_as_it_is(drawn, move, target):
    table = position("KH KS KD 5S 6S", drawn=drawn)
    staged = tap(table, "KH KS KD new").staged

    answer = hinted(table, move, staged)

    assert (answer["point"], answer["staged"], answer["note"]) == (target, staged, "")
    assert answer["targets"][target]["staged"] == staged


def test_a_hint_that_needs_staged_cards_says_that_it_has_moved_them():
    table = position("KH KS KD 5S 6S")

    answer = hinted(table, {"type": "discard", "card": "KH"}, tap(table, "KH KS KD new").staged)

    assert (answer["selected"], answer["held"], answer["note"]) == (("KH",), (), previews.REPLACED)


def test_undo_leaves_the_staged_cards_set_out():
    table = position("9S 9H 9D 5H 5S 5D KH 6S 7S", books=[KINGS])
    staged = tap(with_books(table), "5H 5S 5D new").staged
    table = made(table, tap(table, "KH book-0"))

    assert look(table, staged=staged).targets["undo"].staged == staged


@pytest.mark.parametrize("card", ["5S", "3S", "2C"])
def test_a_card_that_is_no_help_with_the_pile_is_taken_for_an_early_discard(card):
    table = position("5S 3S 2C 9H", books=[KINGS], pile="4H KC", drawn=False)

    assert tap(table, f"{card} pile").refused == (
        "Draw from the stock before you discard. To take the pile, clear your choice first."
    )
    assert made(table, tap(table, "pile", "commit")).sides[0].books[0].wilds == 0


def test_an_early_discard_on_a_pile_that_cannot_be_taken_is_told_only_to_draw():
    table = position("5S 9H", books=[KINGS], pile="QC", drawn=False)

    assert tap(table, "5S pile").refused == "Draw from the stock before you discard."


def test_several_cards_that_are_no_help_with_the_pile_are_refused():
    table = position("5S 5H 9H", books=[KINGS], pile="KC", drawn=False)

    assert "do not go with the king of clubs" in tap(table, "5S 5H pile").refused


def test_a_wrong_card_chosen_for_a_lifted_top_card_is_named():
    table = position("5S QH QS", books=[KINGS], pile="QC", drawn=False)

    preview = look(table, "5S", tap(table, "pile").staged)

    assert preview.say.startswith("The five of spades cannot go in a book of queens.")


@pytest.mark.parametrize(("top", "chosen"), [("KC", "KH 2C"), ("KC", "2C 2D"), ("2H", "KH")])
def test_taps_on_the_pile_alone_never_dirty_a_clean_book(top, chosen):
    table = position("KH 2C 2D 5S 6S", books=[KINGS], pile=f"4H {top}", drawn=False)

    assert tap(table, f"{chosen} pile", f"{chosen} pile").move is None
    placed = (f"{chosen} pile", f"{chosen} book-0")
    assert "first wild in your book of kings" in tap(table, *placed, "pile").question.text
    assert made(table, tap(table, *placed, "commit")).sides[0].books[0].wilds


def test_a_wild_that_the_top_card_needs_goes_with_it():
    table = position("QH 2C 5S 6S", books=[KINGS], pile="4H QC", drawn=False)

    action = tap(table, "QH 2C pile", "pile")

    assert action.question is None
    assert len(made(table, action).sides[0].books[1].cards) == 3


def test_of_two_closed_books_of_a_rank_only_the_one_that_would_take_the_card_glows():
    table = position("KH 5S 6S", books=[RED, RED])

    assert lit(look(table, "KH")) == {"book-1", "pile"}
    assert "newest closed book of kings" in tap(table, "KH book-0").refused
    assert made(table, tap(table, "KH book-1")).sides[0].books[1].saved == ("KH",)


def test_a_closed_book_does_not_glow_for_a_card_that_would_go_on_a_staged_one():
    table = position("KH " * 8 + "5S 6S")
    staged = tap(table, "KH " * 7 + "new").staged

    assert lit(look(with_books(table, RED), "KH", staged)) == {"staged-0", "commit", "pile"}


def test_a_staged_book_joins_the_one_that_a_partner_lays_and_says_so():
    table = position("KH KS 2C 9H 9S 9D 5S 6S", seats=4, teams=2)
    staged = tap(table, "KH KS 2C new", "9H 9S 9D new").staged
    table = with_books(table, KINGS)

    preview = look(table, staged=staged)

    assert preview.note == "Your side now has a book of kings, so yours are set out for it."
    assert [len(it.cards) for it in made(table, preview.targets["commit"]).sides[0].books] == [6, 3]
    assert look(table, staged=preview.staged).note == ""


def test_a_staged_book_that_no_longer_fits_says_why_it_is_put_back():
    table = position("KH KS 2C 2D 9H 9S 9D 5S", seats=4, teams=2)
    staged = tap(table, "KH KS 2C 2D new", "9H 9S 9D new").staged

    preview = look(with_books(table, "KS KH KD KC 2H XX"), staged=staged)

    assert preview.note.startswith("The kings that you set out are put back. A book holds at most")
    assert preview.held == ("9H", "9S", "9D")


def test_staged_cards_wait_while_a_partner_is_asked():
    table = position("KH KS KD 5S 6S", foot="", seats=4, teams=2, ask_partner=True)
    ask = tap(table, "KH KS KD new", "ask")

    assert held(made(table, ask), ask) == "KD KH KS"


@pytest.mark.parametrize(
    ("target", "left"),
    [
        ("back-2C", "9D 9H 9S KD KH KS"),
        ("back-book", "9D 9H 9S"),
        ("back-none", "2C 9D 9H 9S KD KH KS"),
    ],
)
def test_one_staged_card_or_book_is_taken_back_alone(target, left):
    table = position("KH KS KD 2C 9H 9S 9D 5S")

    action = tap(table, "KH KS KD 2C new", "9H 9S 9D new", "staged-0", target)

    assert held(table, action) == left
    assert not any(it.startswith("back-") for it in look(table, staged=action.staged).targets)


def test_taking_back_a_card_that_a_book_needs_takes_back_the_book_and_says_why():
    table = position("KH KS KD 9H 9S 9D 5S")

    action = tap(table, "KH KS KD new", "9H 9S 9D new", "staged-0", "back-KS")

    assert held(table, action) == "9D 9H 9S"
    assert look(table, staged=action.staged).note.endswith("A new book needs at least three cards.")


def test_the_top_card_goes_back_to_the_pile_with_its_book():
    table = position("KH KS AH AS AD 5S", pile="KC", drawn=False)

    action = tap(table, "KH KS pile", "AH AS AD new", "staged-0", "back-book")

    assert held(table, action) == "AD AH AS"
    assert look(table, staged=action.staged).targets["stock"].question is None


def test_a_staging_with_its_plays_spelled_out_is_still_read():
    staged = {"plays": [{"to": "new", "rank": "K", "cards": ["KH", "KS", "KD"]}], "top": "left"}

    assert look(position("KH KS KD 5S"), staged=staged).held == ("KH", "KS", "KD")


@pytest.mark.parametrize("plays", ["new", "new:K:KHK", "old:K:KH", "new:K:KH:KS", ": " * 600, 7])
def test_a_garbled_staging_is_refused(plays):
    with pytest.raises(MalformedMove):
        look(position("KH KS KD 5S"), staged={"plays": plays, "top": "left"})


def test_whatever_a_glowing_book_stages_passes_the_rules_as_a_whole():
    """A preview checks only the plays of one rank."""
    rng, several = random.Random(0), 0
    for state, move, _ in chain(*[legal_moves(GAME, rng, tries=80) for _ in range(8)]):
        view, staged = replace(GAME.view(state, move["seat"]), asker=None), None
        for _ in range(6):
            free = list(view.hand)
            for card in Staging.read(staged).held:
                free.remove(card)
            preview = SCREEN.preview(view, Choice(random_selection(rng, free), staged))
            offered = [it.staged for it in preview.targets.values() if it.lit and not it.move]
            for staging in map(Staging.read, offered):
                assert advice.fits(staging.ahead(view), staging.plays, taking=staging.taking)
                several += len(staging.plays) > 1
            staged = rng.choice(offered or [staged])
    assert several


def test_a_card_cannot_be_both_chosen_and_staged():
    table = position("KH KS KD 5S")

    with pytest.raises(IllegalMove, match="another king of hearts"):
        look(table, "KH", tap(table, "KH KS KD new").staged)
