"""What every game promises, checked under random house rules and random moves."""

import json
from dataclasses import asdict, dataclass, fields, is_dataclass
from enum import Enum
from random import Random

import pytest

from games.bots.levels import plain_move
from games.catalogue import GAMES
from games.rules.game import IllegalMove, MalformedMove
from tests.games.rules.random_play import JUNK, KITS, random_deal, random_move, reshuffled

MOST_TRIES = 20_000


@dataclass
class Try:
    before: object
    move: dict
    after: object = None
    refusal: str | None = None


def attempt(game, state, move):
    try:
        return Try(state, move, after=game.apply(state, move))
    except IllegalMove as refusal:
        return Try(state, move, refusal=str(refusal))


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="module")
def rounds(game):
    """Every move tried in some rounds, legal or not. Every option is changed in one of them."""
    played, rng = [], Random(game.key)
    unchanged = set(asdict(game.load_options({})).items())
    while sum(map(len, played)) < 10_000 or len(played) < 12 or unchanged:
        state, tries = random_deal(game, rng), []
        unchanged &= set(asdict(state.options).items())
        while game.turn(state) is not None and len(tries) < MOST_TRIES:
            tries.append(attempt(game, state, random_move(game, state, rng)))
            state = tries[-1].after or state
        played.append(tries)
    return played


@pytest.fixture(scope="module")
def some_tries(rounds):
    tries = [it for played in rounds for it in played]
    return Random(0).sample(tries, 1500) + [played[-1] for played in rounds]


def test_rounds_end_with_a_score_for_each_side_that_its_lines_add_up_to(game, rounds):
    for tries in rounds:
        state = tries[-1].after
        result = game.result(state)

        assert game.turn(state) is None
        assert len(result.scores) == len(game.sides(state.options, len(state.hands)))
        lines = json.loads(json.dumps(result.details))["lines"]
        assert tuple(sum(line["points"] for line in side) for side in lines) == result.scores
        assert attempt(game, state, tries[-1].move).refusal == "This round is over."


def test_the_rounds_hold_every_kind_of_move(game, rounds):
    made = {it.move["type"] for tries in rounds for it in tries if it.after}

    assert made == set(KITS[game.key].moves)


def test_no_card_appears_or_vanishes(game, rounds):
    for tries in rounds:
        dealt = KITS[game.key].cards(tries[0].before)

        assert all(KITS[game.key].cards(it.after) == dealt for it in tries if it.after)


def test_the_player_on_turn_always_has_a_legal_move(game, rounds):
    for state in {it.before for tries in rounds for it in tries}:
        assert game.apply(state, plain_move(game, game.view(state, game.turn(state)))) != state


def test_a_refusal_is_a_sentence(some_tries):
    refusals = [it for it in some_tries if it.refusal]
    assert len(refusals) > 100
    for it in refusals:
        assert it.refusal[0].isupper()
        assert it.refusal.endswith(".")


def can_be_changed(value):
    if is_dataclass(value):
        parts = (getattr(value, field.name) for field in fields(value))
        return not value.__dataclass_params__.frozen or any(map(can_be_changed, parts))
    if isinstance(value, tuple | frozenset):
        return any(map(can_be_changed, value))
    return not isinstance(value, str | int | Enum | None)


def test_no_part_of_a_state_or_a_view_can_be_changed(game, some_tries):
    """Threads share them, and a refused move must leave no trace."""
    for state in [it.after for it in some_tries if it.after][-200:]:
        assert not can_be_changed((state, game.view(state, 0), game.view(state, None)))


def test_a_state_survives_saving_and_loading(game, some_tries):
    for state in (it.after for it in some_tries if it.after):
        options = game.load_options(json.loads(json.dumps(game.dump_options(state.options))))

        loaded = game.load_state(
            options, state.seed, json.loads(json.dumps(game.dump_state(state)))
        )

        assert loaded == state
        assert hash(game.view(loaded, 0)) == hash(game.view(state, 0))


def test_replaying_the_cleaned_moves_gives_the_same_state(game, rounds):
    for tries in rounds:
        state = tries[0].before
        for it in (it for it in tries if it.after):
            state = game.apply(state, json.loads(json.dumps(game.clean_move(it.move))))

        assert state == tries[-1].after


def test_reshuffling_what_a_seat_cannot_see_leaves_its_view_unchanged(game, some_tries):
    rng = Random(0)
    for state in (it.before for it in some_tries):
        seat = rng.choice([None, *range(len(state.hands))])

        twin = reshuffled(game, state, seat, rng)

        assert twin != state
        assert game.view(twin, seat) == game.view(state, seat)


def test_reshuffling_leaves_refusals_and_events_unchanged(game, some_tries):
    def told(it):
        views = game.view(it.before, None), game.view(it.after, None)
        return game.event(views[0], game.clean_move(it.move), views[1])

    rng = Random(0)
    for it in some_tries:
        twin = attempt(game, reshuffled(game, it.before, game.turn(it.before), rng), it.move)

        assert twin.refusal == it.refusal
        # A red three that is drawn and laid is a hidden card made public.
        if it.after and not any("red_threes" in told(one) for one in (it, twin)):
            assert told(twin) == told(it)


def test_cleaning_drops_unknown_keys_and_refuses_what_is_not_a_move(game, rounds):
    move = game.clean_move(next(it.move for it in rounds[0] if it.after))

    assert game.clean_move(move | {"at": "noon"}) == move
    for junk in JUNK:
        for broken in (junk, move | {"seat": junk}, move | {"type": junk}):
            with pytest.raises(MalformedMove):
                game.clean_move(broken)
