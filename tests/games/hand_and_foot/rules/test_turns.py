from dataclasses import replace

import pytest

from games.rules.cards import DECK, JOKER, in_order
from games.rules.shuffle import shuffled
from tests.games.hand_and_foot.rules.positions import (
    GAME,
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
    take,
    undo,
    view,
)
from tests.games.rules.helpers import SEED, cards, refused

FOURS = ["4S 4H 4D"]


def dealt(**options):
    return GAME.deal(GAME.load_options(options), seats=3, number=0, starter=2, seed=SEED)


def test_the_deal_gives_a_hand_and_then_a_foot_from_seat_0_whoever_starts():
    deck = shuffled((*DECK, JOKER, JOKER) * 4, SEED, 0)

    table = dealt()

    assert (table.hands[0], table.feet[0]) == (in_order(deck[:11]), in_order(deck[11:22]))
    assert table.hands[1] == in_order(deck[22:33])
    assert (table.stock, table.pile, table.turn) == (deck[66:], (), 2)


def test_house_rules_set_the_decks_and_the_size_of_a_hand():
    table = dealt(stack_size=7, extra_decks=-1)

    assert (len(table.hands[0]), len(table.feet[0]), len(table.stock)) == (7, 7, 108 - 42)


def test_a_house_rule_starts_the_pile_with_the_top_of_the_stock():
    table = dealt(start_pile=True)

    assert table.pile + table.stock == dealt().stock
    assert len(table.pile) == 1


def test_a_turn_is_a_draw_of_two_and_a_discard_of_any_card():
    table = draw(position("XX", drawn=False))
    assert (hand(table), view(table).fresh) == ("4D 5D XX", cards("4D 5D"))

    table = discard(table, "XX")
    assert (table.pile, table.turn, view(table).fresh) == (("XX",), 1, ())


def test_a_turn_begins_with_one_draw():
    table = position("AS AH AD 5S", pile="AC", drawn=False)

    with refused("First draw"):
        discard(table, "5S")
    with refused("First draw"):
        lay(table, new("AS AH AD"))
    with refused("already drawn"):
        draw(draw(table))
    with refused("already drawn"):
        take(draw(table), new("AS AH"))


def test_seat_and_turn_are_checked_before_anything_else():
    with refused("not your turn"):
        GAME.apply(position("5S"), {"seat": 1, "type": "discard", "card": "nonsense"})


def test_the_melt_may_be_several_books_and_counts_wilds():
    table = position("5S 5H 5D 6S 6H 6D 2S 9S")

    assert len(books(lay(table, new("5S 5H 5D"), new("6S 6H 6D 2S")))) == 2
    with refused("Those books make 30. The melt this round is 50."):
        lay(table, new("5S 5H 5D"), new("6S 6H 6D"))


def test_the_melt_counts_saved_cards_but_no_bonus():
    fives = "5S 5H 5D 5C 5S 5H 5D"
    table = position(f"{fives} 5C 5C 5S 9S")

    assert books(lay(table, new(fives), save("5", "5C 5C 5S")))[0].closed
    with refused("makes 35"):
        lay(table, new(fives))


@pytest.mark.parametrize(("number", "melt"), [(1, 90), (2, 120), (3, 150)])
def test_the_melt_rises_each_round(number, melt):
    with refused(f"melt this round is {melt}"):
        lay(position("AS AH AD 5S", number=number), new("AS AH AD"))


def test_a_partners_melt_and_books_serve_the_whole_side():
    table = replace(position("5S", books=FOURS, seats=4, teams=2), turn=2)

    assert len(books(lay(table, on("4", "4H")))[0].cards) == 4


def test_a_lay_down_that_empties_the_hand_picks_up_the_foot_and_the_turn_goes_on():
    table = lay(position("4C", foot="9S TS", books=FOURS), on("4", "4C"))

    assert (hand(table), table.feet[0], table.turn) == ("9S TS", (), 0)


def test_a_discard_that_empties_the_hand_picks_up_the_foot_and_ends_the_turn():
    table = discard(position("5S", foot="9S TS", books=FOURS), "5S")

    assert (hand(table), table.feet[0], table.turn) == ("9S TS", (), 1)


def test_undo_takes_back_the_latest_lay_down_first_the_melt_included():
    start = position("AS AH AD AC 2S 5S")
    melted = lay(start, new("AS AH AD"))

    table = undo(lay(melted, on("A", "AC 2S")))
    assert (table.hands, table.sides) == (melted.hands, melted.sides)

    table = undo(table)
    assert (table.hands, table.sides, view(table).melt_needed) == (start.hands, start.sides, 50)


def test_undo_reopens_a_book_and_unsaves_its_cards():
    start = position("KS KS KH KD KC KC 2S 5S", books=[RED, "KS KH KD KC KS KH"])

    table = lay(start, save("K", "KS"), on("K", "KS 2S"), new("KH KD KC"), save("K", "KC"))

    assert (undo(table).hands, undo(table).sides) == (start.hands, start.sides)


def test_what_showed_hidden_cards_cannot_be_undone():
    start = position("4C 4S", books=FOURS, pile="9S 4H", drawn=False)
    in_the_foot = lay(lay(replace(start, drawn=True), on("4", "4C")), on("4", "4S"))

    for table in (draw(start), take(start, on("4")), in_the_foot):
        with refused("nothing to take back"):
            undo(table)


def test_a_lay_down_from_the_foot_can_be_undone():
    table = lay(position("4S", books=FOURS), on("4", "4S"))

    assert undo(lay(table, on("4", "4C"))).hands == table.hands


def test_a_discard_makes_the_lay_downs_stand():
    table = discard(lay(position("4C 5S 6S", books=FOURS), on("4", "4C")), "5S")

    with refused("nothing to take back"):
        undo(table)


def test_a_turn_allows_fifty_undos():
    table = position("4C 5S 6S", books=FOURS)
    for _ in range(50):
        table = undo(lay(table, on("4", "4C")))

    with refused("50 undos"):
        undo(lay(table, on("4", "4C")))
    assert discard(table, "5S").undos == 0


def test_a_house_rule_forbids_undo():
    with refused("stays laid"):
        undo(lay(position("4C 5S", books=FOURS, undo=False), on("4", "4C")))


def test_a_short_stock_gets_the_pile_but_its_top_card_shuffled_under_it():
    table = draw(position("AS", stock="KS", pile="5S 6S 7S 8S", drawn=False))

    first, *rest = shuffled(cards("5S 6S 7S"), SEED, 1)
    assert table.hands[0] == in_order(["AS", "KS", first])
    assert (table.stock, table.pile) == (tuple(rest), ("8S",))


def test_a_stock_of_exactly_two_is_not_rebuilt():
    table = draw(position("AS", stock="KS KH", pile="5S 6S", drawn=False))

    assert (table.stock, table.pile) == ((), cards("5S 6S"))


def test_with_still_too_few_nothing_is_drawn_and_the_round_ends():
    table = draw(position("AS", stock="", pile="5S 6S", drawn=False))

    assert (hand(table), table.turn, table.went_out) == ("AS", None, None)
    with refused("round is over"):
        GAME.apply(table, {"seat": 0, "type": "draw"})
