"""A deal that fits what a seat has seen, under random house rules and random moves."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import pytest

from games.bots.levels import plain_move
from games.castelino.rules.checks import partners
from games.catalogue import GAMES
from games.hand_and_foot.rules.cards import RED_THREES, is_wild
from games.rules.game import IllegalMove
from tests.games.rules.helpers import SEED
from tests.games.rules.random_play import KITS, random_deal, random_move, reshuffled
from tests.third_game.rules import HighCard

HAND_AND_FOOT, CASTELINO = GAMES["hand-and-foot"], GAMES["castelino"]
SEEDS = [f"{number:064x}" for number in range(12)]


@dataclass
class Case:
    state: object
    events: list
    seat: int | None
    twin: object


def told(game, state, move):
    after = game.apply(state, move)
    return after, game.event(game.view(state, None), game.clean_move(move), game.view(after, None))


def play(game, state, choose):
    """Each position of a round, with the events that led to it."""
    events = []
    yield state, []
    while game.turn(state) is not None:
        try:
            state, event = told(game, state, choose(state))
        except IllegalMove:
            continue
        events.append(event)
        yield state, events[:]


def twins(game, state, events, seat=0):
    return [game.redeal(game.view(state, seat), events, seed) for seed in SEEDS]


def deal(game, seats, **options):
    return game.deal(game.load_options(options), seats=seats, number=0, starter=0, seed=SEED)


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="module")
def cases(game):
    rng, found = Random(game.key), []
    while len(found) < 200:
        positions = list(play(game, random_deal(game, rng), lambda it: random_move(game, it, rng)))
        some = rng.sample(positions, min(len(positions), 25))
        for state, events in (positions[0], *some, positions[-1]):
            seat = rng.choice([None, *range(len(state.hands))])
            twin = game.redeal(game.view(state, seat), events, rng.randbytes(32).hex())
            found.append(Case(state, events, seat, twin))
    return found


def test_the_view_is_the_same(game, cases):
    for it in cases:
        assert game.view(it.twin, it.seat) == game.view(it.state, it.seat)


def test_no_card_appears_or_vanishes(game, cases):
    for it in cases:
        assert KITS[game.key].cards(it.twin) == KITS[game.key].cards(it.state)


def test_the_deal_depends_on_the_new_seed_and_not_on_the_hidden_cards(game, cases):
    rng = Random(0)
    for it in cases:
        view = game.view(reshuffled(game, it.state, it.seat, rng), it.seat)

        assert game.redeal(view, it.events, it.twin.seed) == it.twin
    assert len({twin.stock for twin in twins(game, cases[0].state, [])}) == len(SEEDS)


def test_the_discards_lie_as_everyone_saw_them_fall(game, cases):
    name = "pile" if game is HAND_AND_FOOT else "discards"
    for it in cases:
        assert getattr(it.twin, name) == getattr(it.state, name)


def test_play_can_go_on(game, cases):
    for it in cases:
        if (seat := game.turn(it.twin)) is not None:
            assert game.apply(it.twin, plain_move(game, game.view(it.twin, seat))) != it.twin


def test_a_game_need_not_be_able_to():
    assert HighCard().redeal(None, [], SEED) is None


def steadily(game, state):
    rng = Random(1)
    return play(game, state, lambda it: random_move(game, it, rng))


def test_cards_taken_from_the_pile_stay_in_the_hand_that_took_them():
    before = deal(HAND_AND_FOOT, 3)
    for state, events in steadily(HAND_AND_FOOT, before):
        if events and events[-1].get("under", 0) >= 3 and events[-1]["seat"]:
            break
        before = state
    taken, taker = Counter(before.pile[:-1]), events[-1]["seat"]

    assert taken.total() >= 3
    assert all(taken <= Counter(it.hands[taker]) for it in twins(HAND_AND_FOOT, state, events))


def plainly(game, state):
    return play(game, state, lambda it: plain_move(game, game.view(it, game.turn(it))))


def test_a_rebuilt_stock_holds_only_cards_of_the_old_pile():
    steps = pairwise(plainly(HAND_AND_FOOT, deal(HAND_AND_FOOT, 3, extra_decks=-1)))
    (before, _), (state, events) = next(it for it in steps if it[1][0].rebuilds)

    for twin in twins(HAND_AND_FOOT, state, events):
        assert twin.stock
        assert Counter(twin.stock) <= Counter(before.pile[:-1])


def test_whoever_has_drawn_holds_no_red_three_where_they_go_to_the_table():
    positions = plainly(HAND_AND_FOOT, deal(HAND_AND_FOOT, 3, red_three_bonus=100))
    state, events = next(it for it in positions if len(it[1]) == 6)

    for twin in twins(HAND_AND_FOOT, state, events):
        assert not RED_THREES & {*twin.hands[1], *twin.hands[2]}


def test_a_wild_discarded_where_only_a_hand_of_wilds_may_shows_the_rest_to_be_wild():
    state = deal(HAND_AND_FOOT, 3, wild_discard=False, stack_size=7)
    wilds = ("2S", "2H", "2D", "2C", "2S", "2H", "2D")
    state = replace(state, hands=(wilds, *state.hands[1:]), stock=("XX", "XX", *state.stock[2:]))
    state, drew = told(HAND_AND_FOOT, state, {"seat": 0, "type": "draw"})
    state, threw = told(HAND_AND_FOOT, state, {"seat": 0, "type": "discard", "card": "XX"})

    for twin in twins(HAND_AND_FOOT, state, [drew, threw], seat=None):
        assert [is_wild(card) for card in twin.hands[0]] == [True] * 8


def never_declaring(state):
    view = CASTELINO.view(state, state.turn)
    move = plain_move(CASTELINO, view)
    if move["type"] == "declare" and view.total > 1:
        return {"seat": view.seat, "type": "turn", "throw": [view.hand[0]], "take": "stock"}
    return move


def test_whoever_owes_a_pair_holds_it_and_a_rebuilt_stock_is_the_old_discards():
    owing, old, before = 0, None, deal(CASTELINO, 8, pair_by_value=False)
    for state, events in play(CASTELINO, before, never_declaring):
        if state.rebuilds > before.rebuilds:
            old = {*before.discards, *events[-1]["throw"]}
        twin, before = CASTELINO.redeal(CASTELINO.view(state, 0), events, SEED), state

        assert old is None or set(twin.stock) <= old
        for owed, hand in zip(state.owed, twin.hands, strict=True):
            owing += bool(owed)
            assert not owed or (owed in hand and partners(state.options, owed, hand))
    assert owing
    assert old
