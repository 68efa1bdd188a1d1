"""One blunder in a round of strong play."""

import pytest

from benchmarks.coach.planted_rounds import plant
from games.bots.match import play_game
from games.catalogue import GAMES
from games.coach.review import review_round
from games.hand_and_foot.coach.judge import SCALES
from games.rules import progress
from tests.games.coach.blunders import KINDS, planted

pytestmark = pytest.mark.slow

# Words of the reason that each must be given.
BECAUSE = {
    "discards_a_wild": "is wild",
    "discards_a_seventh_card": "you close your book",
    "keeps_a_three": "three can never be laid",
    "spoils_a_red_book": "makes a black book, worth 300, where a red one is worth 500",
    "passes_up_the_pile": "better to take the pile",
    "takes_threes_late": "With the pile came",
    "does_not_reach_the_foot": "cards of your foot",
    "does_not_go_out": "you go out",
    "feeds_the_next_player": "The next player had an open book",
    "throws_a_low_card": "gets rid of",
    "breaks_a_pair": "thrown together",
    "ignores_the_open_card": "both go next turn",
    "declares_too_high": "being caught adds 50",
    "does_not_declare": "better to declare",
}


@pytest.mark.parametrize("kind", BECAUSE)
def test_the_blunder_is_the_one_verdict(kind):
    found = planted(kind)

    (verdict,) = found.review().mistakes

    assert (verdict.move, verdict.done) == (found.at, found.moves[found.at])
    assert BECAUSE[kind] in verdict.why
    deal = {"seats": found.seats, "number": 0, "first": 0, "seed": found.seed, "totals": ()}
    state = progress.deal(found.game, found.options, **deal)
    for move in [*found.moves[: found.at], verdict.better]:
        state = found.game.apply(state, move)


@pytest.mark.parametrize(
    ("key", "rules"), [("castelino", {"rounds": 1}), ("hand-and-foot", {"melts": [50], "teams": 2})]
)
def test_strong_play_gets_only_praise(key, rules):
    game = GAMES[key]
    options = game.load_options(rules)
    (played,) = play_game(game, options, ["strong"] * 4, seed=10).record["rounds"]
    totals = [0] * len(game.sides(options, 4))
    deal = {"seats": 4, "number": 0, "first": 0, "seed": played["seed"], "totals": totals}

    review = review_round(game, options, **deal, moves=played["moves"], seat=1)

    assert review.mistakes == ()
    assert review.right.done == played["moves"][review.right.move] != review.right.tempting
    assert review.right.gain > 0
    assert review.right.why.startswith("You were right to ")


def test_discarding_a_wild_is_mentioned_even_when_it_cost_little():
    game, blunder = KINDS["discards_a_wild"]
    found = plant(game, game.load_options({}), game.usual_seats, blunder, "9")

    (verdict,) = found.review().mistakes

    assert verdict.move == found.at
    assert 0 < verdict.cost < SCALES.worth_saying
