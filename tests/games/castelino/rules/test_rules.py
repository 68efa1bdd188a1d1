from dataclasses import replace

import pytest

from games.castelino.rules import checks
from games.castelino.rules.state import total
from games.rules.cards import DECK, in_order
from games.rules.shuffle import shuffled
from tests.games.castelino.rules.positions import GAME, declare, position, throw
from tests.games.rules.helpers import SEED, cards, refused


def test_the_deal_is_five_cards_a_seat_and_then_the_open_card():
    deck = shuffled(DECK, SEED, 0)

    table = GAME.deal(GAME.load_options({}), seats=2, number=0, starter=1, seed=SEED)

    assert table.hands == (in_order(deck[:5]), in_order(deck[5:10]))
    assert (table.discards, table.stock, table.turn) == ((deck[10],), deck[11:], 1)


def test_an_ace_is_1_a_number_its_number_and_a_picture_10():
    assert [total((card,)) for card in cards("AS 2S 9S TS JS QS KS")] == [1, 2, 9, 10, 10, 10, 10]


def test_the_last_card_thrown_becomes_the_open_card():
    table = throw(position("TS KH 4S"), "KH TS")

    assert (table.hands[0], table.discards, table.turn) == (cards("2C 4S"), cards("7C KH TS"), 1)


@pytest.mark.parametrize(
    ("thrown", "reason"),
    [
        ("", "one card, or a pair"),
        ("TS JS QS", "one card, or a pair"),
        ("9S TS", "do not pair"),
        ("TS TS", "another ten of spades"),
        ("KS", "do not have the king of spades"),
    ],
)
def test_a_throw_is_one_card_or_a_pair_from_the_hand(thrown, reason):
    with refused(reason):
        throw(position("9S TS JS QS"), thrown)


def test_the_whole_hand_may_be_thrown():
    assert throw(position("5S 5H"), "5S 5H").hands[0] == ("2C",)


def test_the_open_card_is_the_one_showing_before_the_throw():
    table = throw(position("7S 9S", discards="4C 7C"), "9S", "open")

    assert (table.hands[0], table.discards) == (cards("7S 7C"), cards("4C 9S"))


def test_the_open_card_must_pair_with_a_card_kept_after_the_throw():
    with refused("pairs with a card that you keep"):
        throw(position("7S 9S"), "7S", "open")


@pytest.mark.parametrize("thrown", ["9S", "7C", "7S 7H"])
def test_the_very_card_taken_must_be_thrown_in_a_pair_on_the_next_turn(thrown):
    with refused("You took the seven of clubs"):
        throw(position("7C 7S 7H 9S", discards="4D", owed="7C"), thrown)


def test_a_player_who_owes_a_pair_cannot_declare():
    table = throw(throw(position("7S 9S"), "9S", "open"), "9D")

    with refused("cannot declare"):
        declare(table)
    assert declare(throw(throw(table, "7S 7C"), "8D")).turn is None


def test_after_the_owed_pair_the_open_card_may_be_taken_again():
    table = throw(position("7C 7S 4S", discards="4D", owed="7C"), "7C 7S", "open")

    assert table.owed[0] == "4D"


def test_a_lone_ace_must_declare():
    table = position("AS")

    assert checks.must_declare(GAME.view(table, 0))
    with refused("must declare"):
        throw(table, "AS")


def test_an_empty_stock_is_rebuilt_after_the_throw_from_all_but_the_new_open_card():
    table = throw(position("5S 5H 9S", discards="4C 7C", stock=""), "5H 5S")

    first, *rest = shuffled(cards("4C 7C 5H"), SEED, 1)
    assert table.hands[0] == in_order(["9S", first])
    assert (table.stock, table.discards) == (tuple(rest), ("5S",))


def test_taking_the_open_card_leaves_an_empty_stock_empty():
    assert throw(position("7S 9S", stock=""), "9S", "open").rebuilds == 0


def test_the_tenth_rebuild_ends_the_round_after_that_turn_and_everyone_adds_their_hand():
    table = position("5S 9S", stock="")

    assert throw(replace(table, rebuilds=8), "9S").turn == 1
    assert GAME.result(throw(replace(table, rebuilds=9), "9S")).scores == (5 + 7, 17)


@pytest.mark.parametrize(
    ("hands", "options", "scores"),
    [
        (["4S", "9S", "KS QS AS"], {}, (0, 9, 21)),
        (["6S", "6H", "KS QS JS"], {}, (0, 6, 30)),
        (["6S", "5S", "KS QS JS"], {}, (50, 0, 0)),
        (["6S", "5S"], {"penalty": 30}, (30, 0)),
        (["6S", "6H", "KS"], {"tie_catches": True}, (50, 0, 0)),
        (["6S", "4S", "4H", "5S", "KS"], {"others_score_when_caught": True}, (50, 0, 0, 5, 10)),
        (["4S", "5S", "KS"], {"others_score_when_caught": True}, (0, 5, 10)),
    ],
)
def test_declaring_scores_the_round(hands, options, scores):
    assert GAME.result(declare(position(*hands, **options))).scores == scores


def test_the_result_names_who_caught_the_declarer():
    details = GAME.result(declare(position("6S", "KS", "5S"))).details

    assert (details["ending"], details["seat"], details["caught_by"]) == ("caught", 0, [2])


def test_a_house_rule_pairs_by_rank_in_a_throw_and_for_the_open_card():
    table = position("KS QS 4S", discards="JC", pair_by_value=False)

    with refused("same rank"):
        throw(table, "KS QS")
    with refused("pairs with a card that you keep"):
        throw(table, "4S", "open")


def test_a_house_rule_allows_longer_throws_an_owed_pair_included():
    table = position("7C 7S 7H 7D", discards="4D", owed="7C", max_throw=3)

    assert throw(table, "7S 7C 7H").hands[0] == cards("2C 7D")
    with refused("up to 3"):
        throw(table, "7C 7S 7H 7D")


def test_a_selected_throw_is_told_which_pick_up_would_work():
    seen = GAME.view(position("7S 9S"), 0)

    assert checks.why_not_throw(seen, ("7S",), "stock") is None
    assert "seven of clubs" in checks.why_not_throw(seen, ("7S",), "open")
