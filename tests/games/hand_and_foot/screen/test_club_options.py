"""What the table shows of the options that come from clubs' sheets, and how they are tapped."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.bots.levels import decide
from games.hand_and_foot.rules import advice, pile
from games.rules.game import IllegalMove
from games.screens import table as screens
from games.screens.choices import Choice
from games.services import last_round
from games.storage import store
from tests.games.hand_and_foot.rules.positions import (
    BLACK,
    GAME,
    RED,
    answer,
    ask,
    position,
    view,
    with_foot_picked_up,
)
from tests.games.hand_and_foot.screen.taps import SCREEN, lit, look, made, tap
from tests.games.rules.random_play import random_deal
from tests.support.markup import parsed, text_of
from tests.support.tables import in_play, play_move, play_round, seeded, set_state, state_of

NAMES = ("North", "East", "South", "West")
ASKING = {"foot": "", "seats": 4, "teams": 2, "ask_partner": True}
BY_LAYING = {"final_discard": False, "out_by_laying": True}
RACE = {"teams": 2, "stack_size": 7, "red_needed": 0, "black_needed": 0, "target_score": 30_000}


def offered(table, seat=0):
    return [it["data-target"] for it in parsed(SCREEN.buttons(view(table, seat)))("button")]


def ready(hand, **options):
    return with_foot_picked_up(position(hand, books=[RED, BLACK], **ASKING, **options), 2)


def test_the_question_is_offered_once_in_the_foot_and_only_the_partner_can_answer():
    table = ready("5S 6S")
    asked = made(table, tap(table, "ask"))

    assert offered(table) == ["ask"]
    assert offered(replace(table, feet=(("4C",), *table.feet[1:]))) == []
    assert [offered(asked, seat) for seat in range(4)] == [[], [], ["yes", "no"], []]
    assert offered(answer(asked, yes=False)) == []
    assert SCREEN.prompt(view(answer(asked, yes=False))).startswith("Your partner said no.")


def test_the_question_glows_when_a_yes_is_all_that_is_missing():
    assert "ask" in lit(look(ready("5S 6S")))
    assert "ask" not in lit(look(ready("5S 6S", red_needed=2)))


def test_asking_checks_first_if_no_yes_could_help():
    table = position("5S 6S", books=[RED, BLACK], **ASKING)

    assert "foot" in tap(table, "ask").question.text
    assert tap(ready("5S 6S"), "ask").question is None


def test_cards_set_out_for_going_out_wait_through_the_question():
    table = ready("KH QH", **BY_LAYING)
    staged = tap(table, "KH book-0", "QH book-1").staged

    assert "first ask your partner" in look(table, staged=staged).say
    assert look(ask(table), staged=staged).say == ""
    after = answer(ask(table), yes=True)
    last = look(after, staged=staged)
    assert "Go out" in text_of(last.parts["staging"])
    assert made(after, last.targets["commit"]).went_out == 0


def test_going_out_with_no_discard_is_explained():
    table = position("5S 5H 5D", foot="", books=[RED, BLACK], **BY_LAYING)

    assert "Lay every card" in SCREEN.prompt(view(table))
    assert "no discard" in text_of(SCREEN.goal(view(table), NAMES))
    assert "go out!" in look(table, "5S 5H 5D").say
    assert made(table, tap(table, "5S 5H 5D new")).went_out == 0


@pytest.mark.parametrize(
    ("cards", "freezes", "upright", "crosswise"),
    [
        ("5H 2C 9S", True, ["9S"], ["2C"]),
        ("5H 2C", True, [], ["2C"]),
        ("5H 9S", True, ["9S"], []),
        ("5H 2C 9S", False, ["9S"], []),
    ],
)
def test_the_wild_that_freezes_the_pile_lies_crosswise(cards, freezes, upright, crosswise):
    heap = parsed(SCREEN.piles(view(position("5S", pile=cards, wild_freezes=freezes), None)))

    assert [it["data-card"] for it in heap.select("#pile > [data-card]")] == upright
    assert [it["data-card"] for it in heap.select(".crosswise [data-card]")] == crosswise
    assert ("Frozen" in heap.get_text()) == bool(crosswise)


def test_everyone_sees_who_cut_exactly_and_what_it_is_worth():
    seen = view(replace(position("5S", seats=4, teams=2, cut_bonus=100), cut=(1, 3)), None)

    assert SCREEN.opening(seen, NAMES) == "East and West cut exactly, for 100 points each."
    assert [seat for seat in range(4) if "Cut exactly" in SCREEN.holding(seen, seat)] == [1, 3]
    assert [SCREEN.worth(seen, side) for side in range(2)] == [0, 200]


def test_the_draw_and_the_books_are_this_rounds():
    rising = {"draw": [2, 4], "pile_take": [3, 5], "red_needed": [1, 3], "black_needed": [2, 0]}
    seen = view(position("5S", drawn=False, number=2, **rising))

    assert SCREEN.round_note(seen) == "Melt 120, draw 4"
    assert SCREEN.prompt(seen) == "Tap the stock to draw four cards."
    assert "0 of 3 red books" in text_of(SCREEN.goal(seen, NAMES))
    assert SCREEN.briefing(seen, NAMES) == [
        "The melt is 120.",
        "A draw is four cards.",
        "Taking the pile gives at most 5 cards.",
        "Going out needs 3 red books.",
    ]


@pytest.mark.parametrize("rebuild", [True, False])
@pytest.mark.parametrize("cards", ["", "3S", "3S 3C", "3S 3C 3S"])
def test_the_prompt_warns_of_just_those_draws_that_end_the_round(cards, rebuild):
    table = position("5S", drawn=False, stock="4D", pile=cards, draw=3, rebuild_stock=rebuild)

    ends = made(table, tap(table, "stock")).turn is None

    assert ("end the round" in SCREEN.prompt(view(table))) == ends


def test_under_any_rules_a_bots_move_can_be_tapped_and_the_piles_hint_is_true():
    rng, kinds, hints = Random(13), set(), set()
    for _ in range(30):
        state = random_deal(GAME, rng)
        for _ in range(150):
            if state.turn is None:
                break
            seen = view(state, state.turn)
            move = decide(GAME, "steady", seen, [], rng).move
            if not seen.drawn:
                hints.add(can_take := check_hint(state, seen))
                assert can_take or move["type"] == "draw"
            assert tapped(seen, move) == move
            kinds.add(move["type"])
            state = GAME.apply(state, move)
    assert kinds >= {"draw", "take_pile", "lay", "discard", "ask", "answer"}
    assert hints == {True, False}


def tapped(seen, move):
    choice, target = SCREEN.show(seen, move)
    return SCREEN.preview(seen, choice).targets[target].move | {"seat": seen.seat}


def check_hint(state, seen):
    can_take = "You can take the pile" in SCREEN.piles(seen)
    assert can_take == ("take the pile" in SCREEN.prompt(seen))
    assert can_take == SCREEN.preview(seen, Choice()).targets["pile"].lit
    if can_take:
        plays = [play.as_json() for play in pile.taking(seen).plays]
        GAME.apply(state, tapped(seen, {"type": "take_pile", "plays": plays}))
    elif seen.top:
        alike = tuple(card for card in seen.hand if card[0] == seen.top[0])
        for play in advice.targets(seen, alike, taking=True):
            with pytest.raises(IllegalMove):
                GAME.apply(
                    state, {"seat": seen.seat, "type": "take_pile", "plays": [play.as_json()]}
                )
    return can_take


def test_each_viewer_is_told_who_asked_and_who_must_answer(host, guest, third, outsider):
    options = {"teams": 2, "ask_partner": True}
    table = in_play(host, guest, third, "steady", game="hand-and-foot", options=options)
    state = state_of(table)
    set_state(table, replace(state, feet=((), *state.feet[1:]), drawn=True))
    play_move(table, {"type": "ask"})

    seen = [screens.regions(store.load(table.pk), it.pk) for it in (host, guest, third, outsider)]

    waiting = "asked, “Partner, may I go out?” Waiting for Third to answer."
    assert [text_of(regions["prompt"]) for regions in seen] == [
        f"You {waiting}",
        f"Host {waiting}",
        "Host has a question. “Partner, may I go out?”",
        f"Host {waiting}",
    ]
    assert "to answer" in text_of(seen[3]["seat-2"])


def test_a_game_to_a_target_shows_the_race_and_no_number_of_rounds(client, host):
    options = RACE | {"melts": [0, 60], "melt_steps": [1]}
    table = in_play(host, *["steady"] * 3, game="hand-and-foot", options=options)
    with seeded(2):
        play_round(table)
    client.force_login(host)
    base, to_go = table.get_absolute_url(), f"{30_000 - store.load(table.pk).totals[0]:,}"

    def page(path):
        return text_of(client.get(path).content.decode())

    assert "Round 2, to 30,000" in page("/")
    assert "Round 1, to 30,000" in page(base)
    assert f"Short of 30,000 by{to_go}" in page(base)
    assert f"{to_go} to go" in page(f"{base}scores/")
    for path in ("/", base, f"{base}scores/", f"{base}manage/", f"{base}rounds/0/"):
        assert not re.search(r"of 20\b|\b20 rounds", page(path))
    last_round.agree(table_id=table.pk, user=host, number=1)
    assert "Round 2 of 2" in page("/")
    assert "1 of 2 rounds played" in page(f"{base}scores/")


def test_a_melt_that_goes_by_the_score_is_each_sides_own():
    rules = {"target_score": 5000, "melts": [50, 120], "melt_steps": [1000]}
    table = replace(position("5S", seats=4, teams=2, **rules), totals=(0, 1500))

    notes = [SCREEN.round_note(view(table, seat)) for seat in (0, 1, None)]

    assert notes == ["Melt 50", "Melt 120", "Melt by score"]
    assert text_of(SCREEN.laid(view(table, None), 1, own=False)) == "120 to melt"
