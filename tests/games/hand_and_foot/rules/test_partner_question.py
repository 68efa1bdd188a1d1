import pytest

from games.hand_and_foot.rules import advice, going_out
from games.rules.game import MalformedMove
from tests.games.hand_and_foot.rules.positions import (
    BLACK,
    GAME,
    RED,
    answer,
    ask,
    discard,
    draw,
    hand,
    lay,
    move,
    new,
    position,
    save,
    take,
    undo,
    view,
    with_foot_picked_up,
)
from tests.games.rules.helpers import refused


def ready(cards="KS KH 4S", **changes):
    """Only a yes stands between seat 0 and going out."""
    club = {"foot": "", "books": [RED, BLACK], "seats": 4, "teams": 2, "ask_partner": True}
    return with_foot_picked_up(position(cards, **club | changes), 2)


def test_going_out_needs_a_yes():
    with refused("still needs your partner's yes"):
        lay(ready(), save("K", "KS KH"))

    allowed = answer(ask(ready()), yes=True)

    assert discard(lay(allowed, save("K", "KS KH")), "4S").went_out == 0


def test_a_no_stands_for_the_turn():
    table = answer(ask(ready()), yes=False)

    with refused("Keep two"):
        lay(table, save("K", "KS KH"))
    with refused("already asked this turn, and your partner said no"):
        ask(table)


def test_a_yes_obliges_nobody_and_lapses_with_the_turn():
    table = discard(answer(ask(ready(stock="4D " * 8)), yes=True), "4S")
    assert not going_out.may_go_out(view(table, 2))
    for _ in range(3):
        table = discard(draw(table), "4D")

    assert not going_out.may_go_out(view(table))
    assert advice.can_ask(view(draw(table)))


def test_a_yes_is_the_askers_alone():
    table = answer(ask(ready()), yes=True)

    assert [going_out.may_go_out(view(table, seat)) for seat in (0, 2)] == [True, False]


@pytest.mark.parametrize(("seats", "teams", "asked"), [(4, 2, 2), (6, 2, 2), (6, 3, 3), (8, 4, 4)])
def test_the_next_partner_must_act_while_the_turn_stays_the_askers(seats, teams, asked):
    table = ask(ready(seats=seats, teams=teams))

    assert (GAME.turn(table), GAME.whose_turn(table)) == (asked, 0)
    assert [it for it in range(seats) if advice.must_answer(view(table, it))] == [asked]
    assert GAME.turn(answer(table, yes=False)) == 0


@pytest.mark.parametrize("kind", ["draw", "take_pile", "lay", "undo", "discard", "ask"])
def test_until_the_answer_no_other_move_is_legal(kind):
    table = ask(lay(ready(pile="4C"), save("K", "KS")))
    keys = {"type": kind, "card": "4H", "plays": [save("K", "KH").as_json()]}

    for seat, reason in ((0, "Wait for your partner"), (1, "not your turn"), (2, "Answer yes")):
        with refused(reason):
            GAME.apply(table, {"seat": seat, **keys})


def test_only_the_partner_asked_answers_and_only_with_true_or_false():
    table = ask(ready(seats=6))

    for seat in (0, 1, 4):
        with refused("Wait|not your turn"):
            GAME.apply(table, {"seat": seat, "type": "answer", "yes": True})
    for keys in ({}, {"yes": 1}, {"yes": "yes"}, {"yes": None}):
        with pytest.raises(MalformedMove, match="true or false"):
            move(table, "answer", **keys)
    with refused("Nobody is waiting"):
        answer(ready(), yes=True)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"drawn": False}, "First draw"),
        ({"foot": "4C"}, "picked up your foot"),
        ({"ask_partner": False}, "nobody asks"),
        ({"teams": 0}, "nobody asks"),
    ],
)
def test_who_may_not_ask(changes, reason):
    with refused(reason):
        ask(ready(**changes))


def test_a_player_may_ask_whatever_books_the_side_has():
    assert ask(ready(books=["4S 4H 4D"])).asker == 0


def test_without_teams_nobody_needs_to_ask():
    assert discard(lay(ready(teams=0), save("K", "KS KH")), "4S").went_out == 0


def test_lay_downs_from_before_the_question_can_be_undone_and_the_answer_stands():
    table = undo(answer(ask(lay(ready(), save("K", "KS"))), yes=True))

    assert (hand(table), table.answer) == ("4S KS KH", True)


def test_a_taking_of_the_pile_comes_before_any_yes_so_it_keeps_two():
    with refused("your partner's yes"):
        take(ready("9S 9H 4S", pile="9D", drawn=False), new("9S 9H"))


def test_the_partner_asked_is_not_shown_what_the_asker_drew():
    table = ask(draw(ready(drawn=False, stock="4H 5H")))

    assert (view(table, 0).fresh, view(table, 2).fresh) == (("4H", "5H"), ())


def test_going_out_need_not_wait_for_a_partners_foot_whose_cards_still_count():
    table = position(
        "KS 4S", foot="", books=[RED, BLACK], seats=4, teams=2, partner_foot_needed=False
    )

    lines = GAME.result(discard(lay(table, save("K", "KS")), "4S")).details["lines"][0]

    assert {"label": "4 cards left over", "points": -20} in lines
