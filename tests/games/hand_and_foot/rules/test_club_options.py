from dataclasses import replace
from hashlib import sha256

import pytest

from games.hand_and_foot.rules import choices, going_out, pile
from games.hand_and_foot.rules.cards import is_three, is_wild
from games.hand_and_foot.rules.state import all_cards
from games.rules.cards import DECK, JOKER
from tests.games.hand_and_foot.rules.positions import (
    BLACK,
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
    score,
    take,
    undo,
    view,
)
from tests.games.rules.helpers import SEED, refused

SEEDS = [f"{number:064x}" for number in range(30)]


def dealt(seed=SEED, number=0, totals=(), **options):
    rules = GAME.load_options(options)
    return GAME.deal(rules, seats=4, number=number, starter=0, seed=seed, totals=totals)


def before_drawing(cards, heap, **options):
    return position(cards, pile=heap, drawn=False, **{"melts": [0]} | options)


def told(before, made):
    return GAME.event(view(before, None), made, view(GAME.apply(before, made), None))


def test_every_option_has_its_words_and_every_preset_can_be_played():
    assert {rule.key for rule in choices.RULES} == set(GAME.load_options({}).__slots__)
    for preset in choices.PRESETS:
        GAME.check_seats(GAME.load_options(dict(preset.options)), 4)


@pytest.mark.parametrize(("number", "count"), [(0, 3), (1, 5), (3, 5)])
def test_the_last_of_a_list_serves_for_later_rounds(number, count):
    lists = dict.fromkeys(("draw", "pile_take", "pile_min", "red_needed"), (3, 5))
    table = position("4S", pile="5S " * 6, drawn=False, number=number, **lists)

    assert len(draw(table).fresh) == view(table).pile_reach == view(table).pile_min == count
    assert going_out.checklist(view(table))[0].needed == count
    assert told(table, {"seat": 0, "type": "draw"})["drew"] == count


def test_a_list_of_one_number_is_that_number():
    assert GAME.load_options({"draw": [2, 2], "red_needed": [1]}) == GAME.load_options({})


def test_a_red_three_is_replaced_by_one_card_whatever_the_draw():
    table = position("4S", stock="3H 5S 6S 7S 8S", drawn=False, draw=3, red_three_bonus=100)

    assert hand(draw(table)) == "4S 5S 6S 7S"


@pytest.mark.parametrize("jokers", [0, 4])
def test_each_deck_ends_with_its_jokers(jokers):
    assert all_cards(GAME.load_options({"jokers": jokers}), 3) == (*DECK, *[JOKER] * jokers) * 4


def test_everyone_sees_who_cut_exactly_and_their_side_scores_for_each():
    counts = set()
    for seed in SEEDS:
        lucky = [it for it in range(4) if sha256(f"{seed}:cut:{it}".encode()).digest()[0] < 32]
        table, plain = dealt(seed, teams=2, cut_bonus=70), dealt(seed, teams=2)

        assert (list(view(table, None).cut), view(plain).cut) == (lucky, ())
        assert score(table) - score(plain) == 70 * len({0, 2} & {*lucky})
        counts.add(len({0, 2} & {*lucky}))
    assert counts >= {0, 1}
    assert score(replace(table, cut=(0, 1, 2))) - score(plain) == 140


def test_wilds_and_threes_go_under_the_stock_until_a_natural_starts_the_pile():
    buried = set()
    for seed in SEEDS:
        stock = dealt(seed, start_pile_natural=True).stock
        table = dealt(seed, start_pile=True, start_pile_natural=True)
        at = next(at for at, card in enumerate(stock) if not is_wild(card) and not is_three(card))

        assert (table.pile, table.stock) == ((stock[at],), stock[at + 1 :] + stock[:at])
        buried.add(at)
    assert buried >= {0, 1}


def test_a_stock_that_is_not_rebuilt_ends_the_round():
    short = position("4S", pile="5S 6S 7S", stock="8S", drawn=False, rebuild_stock=False)
    no_replacement = replace(
        position("4S", pile="5S 6S 7S", stock="8S 3H", rebuild_stock=False, red_three_bonus=9),
        drawn=False,
    )

    assert (draw(short).turn, hand(draw(short))) == (None, "4S")
    assert (draw(no_replacement).turn, hand(draw(no_replacement))) == (None, "4S 8S")


@pytest.mark.parametrize(
    "options",
    [
        {"wild_blocks": True},
        {"wild_freezes": True},
        {"pile_needs_pair": True, "pair_may_be_wild": True},
    ],
)
def test_a_wild_on_top_blocks(options):
    with refused("wild on top blocks"):
        take(before_drawing("9S 9H 4S", "2S", **options), new("9S 9H"))


def test_a_natural_and_a_wild_may_serve_as_the_pair_in_the_top_cards_own_play():
    table = before_drawing(
        "9S 2S XX 4S", "9D", books=["9C 9C 9C"], pile_needs_pair=True, pair_may_be_wild=True
    )

    assert hand(take(table, on("9", "9S 2S"))) == "4S XX"
    for plays in ([on("9", "2S XX")], [on("9", "9S"), on("9", "2S")]):
        with refused("two nines, or one and a wild"):
            take(table, *plays)


def test_a_frozen_pile_takes_two_naturals_whatever_else_would_serve():
    options = {"wild_freezes": True, "pile_needs_pair": True, "pair_may_be_wild": True}
    table = before_drawing("9S 9H 2S 4S", "XX 5S 2D 9D", **options)

    with refused("To take a frozen pile, play two nines from"):
        take(table, new("9S 2S"))
    assert view(table, None).frozen_by == "XX"
    assert not view(take(table, new("9S 9H"))).frozen


def test_an_open_book_does_not_take_a_frozen_pile():
    table = before_drawing("9S 4S", "2D 9D", books=["9C 9C 9C"], wild_freezes=True)

    assert "frozen: to take it you need two nines" in pile.taking(view(table)).why_not


def test_the_pile_is_frozen_for_just_as_long_as_it_holds_a_wild():
    table = before_drawing("9S 9H 2S 4S", "2D 5S 9D", wild_freezes=True, pile_take=2, stock="")
    empty = position("2S 4S", wild_freezes=True)

    assert view(take(table, new("9S 9H"))).frozen
    assert told(table, {"seat": 0, "type": "draw"})["thawed"]
    assert told(empty, {"seat": 0, "type": "discard", "card": "2S"})["froze"]
    assert not view(discard(position("2S 4S"), "2S")).frozen


def test_a_wild_may_be_discarded_only_from_a_hand_of_wilds():
    with refused("only if you hold nothing else"):
        discard(position("2S 3S", wild_discard=False), "2S")

    assert discard(position("2S XX", wild_discard=False), "2S").pile == ("2S",)


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (save("K", "KS"), "nothing more goes on a closed book"),
        (save("Q", "2S"), "nothing more goes on a closed book"),
        (on("5", "5S 5S"), "room for only 1 more"),
        (new("9S " * 8), "never holds more than seven cards"),
    ],
)
def test_without_saving_no_book_passes_seven(play, reason):
    laid = [RED, BLACK, "5H " * 6]
    table = position("KS 2S 5S 5S " + "9S " * 8, books=laid, save_cards=False, wilds_on_black=True)

    with refused(reason):
        lay(table, play)


def test_a_pair_with_no_room_cannot_take_the_pile_and_is_told_so():
    table = before_drawing(
        "9S 9H 4S", "9D", books=["9C " * 5], save_cards=False, pile_needs_pair=True
    )

    assert "room for only 2 more" in pile.taking(view(table)).why_not


def test_saved_cards_may_count_for_the_melt_and_not_for_the_score():
    table = position("KS " * 8 + "XX", foot="4C", melts=[130], saved_cards_score=False)
    laid = lay(table, new("KS " * 8 + "XX"))
    neither = replace(laid, options=replace(laid.options, closed_cards_score=False))

    assert (score(laid), score(neither)) == (300 + 50 + 60 - 5, 300 - 5)


def test_there_may_be_no_second_book_except_of_wilds():
    laid = [RED, "2S " * 7]
    table = position("KS KS KS XX XX XX", books=laid, second_books=False, wild_books=True)

    with refused("cannot start a second"):
        lay(table, new("KS KS KS"))
    assert len(books(lay(table, new("XX XX XX"), save("K", "KS")))) == 3
    assert (
        "cannot start a second"
        in pile.taking(view(replace(table, drawn=False, pile=("KH",)))).why_not
    )


def test_wilds_may_be_saved_on_a_black_book_up_to_the_most_that_it_may_hold():
    table = position("XX XX QS 4S", books=[RED, BLACK], wilds_on_black=True)

    saved = lay(table, save("Q", "QS XX"))

    assert books(saved)[1].saved == ("XX", "QS")
    assert books(undo(saved)) == books(table)
    with refused("at most 3 wilds"):
        lay(saved, save("Q", "XX"))
    with refused("only if that book is black"):
        lay(table, save("K", "XX"))


def test_a_wild_is_saved_only_on_the_latest_book_and_only_if_it_was_closed_before():
    laid = [BLACK, "QH " * 7, "5S " * 6, "2S " * 7]
    table = position("XX XX 4S", books=laid, wilds_on_black=True, wild_books=True)

    for rank in "QW":
        with refused("only if that book is black"):
            lay(table, save(rank, "XX"))
    with refused("room for only 1 wild"):
        lay(table, on("5", "XX XX"))
    assert books(lay(table, on("5", "XX"), save("5", "XX")))[2].wilds == 2


def test_going_out_may_be_only_by_laying_every_card():
    options = {"foot": "", "books": [RED, BLACK], "out_by_laying": True, "final_discard": False}
    table = position("KS KH KD", **options)
    taking = before_drawing("9S 9H", "4S 9D", **options)

    assert lay(table, save("K", "KS KH KD")).went_out == 0
    assert hand(lay(table, save("K", "KS"))) == "KH KD"
    assert take(replace(taking, pile=("9D",)), new("9S 9H")).went_out == 0
    with refused("nobody goes out by a discard"):
        lay(table, save("K", "KS KH"))
    with refused("nobody goes out by a discard"):
        take(taking, new("9S 9H"))


def test_before_the_foot_a_last_card_may_still_be_discarded():
    table = position("KS 4S", books=[RED], out_by_laying=True, final_discard=False)

    assert discard(lay(table, save("K", "KS")), "4S").feet[0] == ()


def test_in_a_game_to_a_target_the_last_melt_serves_for_later_rounds():
    table = dealt(number=19, melts=[50, 90], target_score=5000)

    assert (view(table).melt, GAME.rounds(table.options)) == (90, 20)


def test_each_sides_melt_may_go_by_its_own_total():
    options = {"melts": [50, 90, 120], "melt_steps": [3000, 6000], "target_score": 10_000}
    table = dealt(number=2, totals=[-5, 2999, 3000, 6000], **options)

    assert [view(table, seat).melt for seat in range(4)] == [50, 50, 90, 120]
    assert [view(table, None).melt_of(side) for side in range(4)] == [50, 50, 90, 120]
    with refused("Your melt this round is 90"):
        lay(replace(position("AS AS AS 4S", **options), totals=(3000, 0, 0)), new("AS AS AS"))


def test_a_state_by_the_house_rules_is_stored_with_no_key_of_the_club_options():
    assert not {"cut", "totals", "asker", "answer"} & set(GAME.dump_state(dealt(totals=[9] * 4)))
