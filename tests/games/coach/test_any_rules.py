"""Whatever the house rules and however a person plays, the coach has sound moves to weigh."""

from math import isfinite
from random import Random
from unittest import mock

import pytest

from games.catalogue import GAMES, JUDGES
from games.coach.comparison import Scales
from games.coach.review import moments
from games.rules.game import IllegalMove
from games.rules.glossary import Phrase
from tests.games.rules.random_play import random_deal, random_move

pytestmark = pytest.mark.slow

MOST_MOVES = 250


def played_at_random(game, rng):
    states, moves = [random_deal(game, rng)], []
    while game.turn(states[-1]) is not None and len(moves) < MOST_MOVES:
        try:
            move = random_move(game, states[-1], rng)
            states.append(game.apply(states[-1], move))
        except IllegalMove:
            continue
        moves.append(move)
    return states, moves


def choices(game, mine):
    with mock.patch.object(Scales, "weigh", lambda _, found: found):
        return JUDGES[game.key](mine)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_weighed_is_legal_and_can_be_played_out_and_told(game):
    weighed = 0
    for table in range(8):
        rng = Random(table)
        states, moves = played_at_random(game, rng)
        for choice in choices(game, moments(game, states[0], moves, game.turn(states[0]))):
            places = range(len(choice.moves))
            assert choice.moves[0] == game.clean_move(moves[choice.index])
            assert all(map(isfinite, choice.play_out(places, rng)))
            for place in places[1:]:
                game.apply(states[choice.index], choice.moves[place])
                assert choice.moves[place] == game.clean_move(choice.moves[place])
                assert Phrase(choice.name(place))[0].islower()
                for fact in map(Phrase, choice.facts(place, 0) + choice.facts(0, place)):
                    assert fact[0].isupper() and fact.endswith(".") and "None" not in fact
                weighed += 1
    assert weighed > 30
