"""Games to a target score, as records."""

import json

import pytest

from games.bots.match import play_game
from games.catalogue import GAMES
from games.rules import progress, records
from tests.games.rules.helpers import SAMPLES, SEED

GAME = GAMES["hand-and-foot"]


@pytest.fixture
def sample():
    """Its two rounds leave the leader with 2,605 and then 4,635."""
    return json.loads((SAMPLES / "hand-and-foot-to-a-target.json").read_text())


def replay(record, **options):
    return records.replay(records.load(record | {"options": record["options"] | options}))


def test_the_game_ends_with_the_round_that_reaches_the_target(sample):
    assert replay(sample, target_score=4635).winners == [0]
    assert not replay(sample, target_score=4636).finished


def test_a_round_after_that_is_a_fault_in_playing_order(sample):
    sample["rounds"].append({"seed": SEED, "moves": [{"seat": 0, "type": "undo"}]})
    with pytest.raises(records.InvalidRecord, match="Round 1 ended the game"):
        replay(sample)

    sample["rounds"][0]["moves"][3] = None
    with pytest.raises(records.IllegalRecordedMove):
        replay(sample)


def test_the_players_may_agree_to_stop_short_of_the_target(sample):
    assert replay(sample | {"last_round": 1}, target_score=50_000).winners == [0]
    assert replay(sample | {"last_round": 7}).finished


def test_a_target_that_nobody_reaches_ends_the_game_after_twenty_rounds():
    short = {"min_players": 2, "extra_decks": 0, "stack_size": 15, "rebuild_stock": False}
    options = GAME.load_options(short | {"target_score": 50_000, "draw": 5, "pile_min": 10})
    record = play_game(GAME, options, ["easy", "easy"], seed=0).record

    assert (len(record["rounds"]), replay(record).finished) == (20, True)
    with pytest.raises(records.InvalidRecord, match="20 rounds"):
        replay(record | {"rounds": record["rounds"] * 2})


def test_a_record_names_a_club_option_only_if_it_is_changed():
    def written(**options):
        return set(records.build(GAME, GAME.load_options(options), "abc", 0, [])["options"])

    assert len(written()) == 29
    assert written(draw=[2, 3], jokers=2) - written() == {"draw"}


def test_a_game_that_knows_nothing_of_targets_or_asking_has_neither():
    game = GAMES["castelino"]
    options = game.load_options({})

    state = progress.deal(game, options, seats=3, number=1, first=1, seed=SEED, totals=[9, 9, 9])

    assert game.whose_turn(state) == 2
    assert not progress.target_reached(game, options, [10**6] * 3)
