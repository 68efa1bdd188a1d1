from dataclasses import replace
from random import Random

from games.bots.levels import decide
from games.hand_and_foot.bots.memory import recall
from games.hand_and_foot.rules.books import Book
from games.hand_and_foot.rules.state import Side
from tests.games.hand_and_foot.rules.positions import BLACK, GAME, RED, books, position, view
from tests.games.rules.helpers import cards

FOURS = "4S 4H 4D"


def watched(table):
    """The events of having seen each card of the pile discarded."""
    return [{"seat": 1, "type": "discard", "card": card} for card in table.pile]


def choice(level, table, totals=(), seed=0):
    return decide(GAME, level, view(table), watched(table), Random(seed), totals)


def after_turn(level, table, totals=()):
    while table.turn == 0:
        table = GAME.apply(table, choice(level, table, totals).move)
    return table


def with_next_players_book(table, book):
    theirs = Side((Book.of(book[0], cards(book)),))
    return replace(table, sides=(table.sides[0], theirs, *table.sides[2:]))


def test_steady_melts_as_soon_as_it_can():
    assert books(after_turn("steady", position("5S 5H 2S 2H 7S 8S 9S")))
    assert not books(after_turn("steady", position("5S 5H 2S 7S 8S 9S")))


def test_steady_takes_a_usable_pile_with_at_most_two_threes_in_it():
    def move(pile):
        return choice("steady", position("5S", books=[FOURS], pile=pile, drawn=False)).move["type"]

    assert (move("3S 3H 4C"), move("3S 3H 3C 4C"), move("9S")) == ("take_pile", "draw", "draw")


def test_steady_spends_wilds_to_close_books_but_keeps_its_longest_clean_book_clean():
    table = position("2S 2H XX 5S 6S 7S", books=["9S 9H 9D 9C 9S 9H", "AS AH AD AC AS"])

    nines, aces = books(after_turn("steady", table))

    assert (nines.wilds, aces.closed) == (0, True)


def test_steady_discards_threes_first_and_then_single_cards():
    assert choice("steady", position("3S 3H 5S 9S 9H")).move["card"] == "3H"
    assert choice("steady", position("2S KS 5S 5H")).move["card"] == "KS"


def test_easy_overlooks_the_pile_at_times_but_never_discards_a_wild_or_keeps_a_three():
    facing = position("5S", books=[FOURS], pile="4C", drawn=False)

    def seen(table, key):
        return {choice("easy", table, seed=seed).move[key] for seed in range(40)}

    assert seen(facing, "type") == {"draw", "take_pile"}
    assert seen(position("2S 5S 6S 6H"), "card") == {"5S", "6S", "6H"}
    assert seen(position("3S 5S 6S"), "card") == {"3S"}


def test_strong_weighs_the_pile():
    def move(pile):
        return choice("strong", position("5S", books=[FOURS], pile=pile, drawn=False)).move["type"]

    assert move("4C") == move("3H 9S 4C") == "draw"
    assert move("3S 3S 3C " + "2S 4S 9S " * 4 + "4C") == "take_pile"


def test_strong_does_not_feed_a_good_pile_to_the_next_player():
    table = position("9S KS", books=[FOURS], pile="2S 5S 5H 5D 6S")

    assert choice("strong", with_next_players_book(table, "9S 9H 9D")).move["card"] == "KS"
    assert choice("strong", with_next_players_book(table, "KS KH KD")).move["card"] == "9S"


def test_strong_holds_its_wilds_until_the_round_is_nearly_over():
    table = position("2S 5S 6S 7S", books=[RED, "9S 9H 9D 9C 9S 9H"], stock="4D " * 90)

    assert not books(after_turn("strong", table))[1].closed
    assert books(after_turn("strong", replace(table, stock=cards("4D 4D"))))[1].closed


def test_in_the_last_round_strong_goes_out_only_if_that_wins():
    table = position("KC 5S", foot="", books=[RED, BLACK], number=3, stock="4D " * 90)

    assert after_turn("strong", table, totals=[0, 500, 0]).went_out == 0
    assert after_turn("strong", table, totals=[0, 2000, 0]).went_out is None


def test_strong_does_not_go_out_on_a_partner_with_a_full_hand():
    table = position("KC 5S", foot="", books=[RED, BLACK], seats=4, teams=2, stock="4D " * 90)
    table = replace(table, feet=((),) * 4)
    full = replace(table, hands=(*table.hands[:2], cards("9S " * 20), table.hands[3]))

    assert after_turn("strong", table).went_out == 0
    assert after_turn("strong", full).went_out is None


def test_a_reason_names_the_cards_and_what_they_achieve():
    reason = choice("strong", position("AS AH AD 5S 6S 7S")).reason

    assert reason == "Lay 3 aces: that makes 60, enough for the melt of 50."


def test_memory_follows_the_pile_into_a_hand_and_out_again():
    nines = [{"to": "new", "rank": "9", "cards": ["9H", "9D"]}]
    events = [
        {"seat": 0, "type": "discard", "card": "5S", "covered": "KS"},
        {"seat": 1, "type": "discard", "card": "6S", "covered": "5S"},
        {"seat": 2, "type": "discard", "card": "9S", "covered": "6S"},
        {"seat": 0, "type": "take_pile", "plays": nines, "top": "9S", "under": 2},
        {"seat": 0, "type": "discard", "card": "6S", "covered": "KS"},
    ]
    seen = view(position("AS"))

    memory = recall(seen, events)

    assert (memory.pile, memory.held[0]) == (["KS", "6S"], ["5S"])
    assert recall(seen, [*events, {"seat": 1, "type": "draw", "rebuilt": True}]).pile == ["6S"]
