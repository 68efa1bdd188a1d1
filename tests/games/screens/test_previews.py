"""What the page offers is what the rules allow, in every game and under any house rules."""

import random
from contextlib import suppress

import pytest

from games.catalogue import GAMES, SCREENS
from games.rules.game import IllegalMove
from games.screens.choices import Choice
from tests.games.rules.random_play import random_deal, random_move

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
some_seeds = pytest.mark.parametrize("seed", range(6))


def legal_moves(game, rng, tries=300):
    """Each position of a random round, with the move that was made in it and what followed."""
    state = random_deal(game, rng)
    for _ in range(tries):
        if game.turn(state) is None:
            state = random_deal(game, rng)
        move = random_move(game, state, rng)
        with suppress(IllegalMove):
            before, state = state, game.apply(state, move)
            yield before, game.clean_move(move), state


def random_selection(rng, free):
    if not free or rng.random() < 0.2:
        return ()
    rank = rng.choice(free)[0]
    alike = [card for card in free if card[0] in (rank, "2", "X")]
    return tuple(rng.sample(alike, rng.randint(1, len(alike))))


@every_game
@some_seeds
def test_every_move_that_tapping_about_can_reach_is_legal(game, seed):
    rng, screen, offered = random.Random(seed), SCREENS[game.key], 0
    for state, _, _ in legal_moves(game, rng):
        seat = game.turn(state) if rng.random() < 0.8 else 0
        view, staged = game.view(state, seat), None
        for _ in range(3):
            free = list(view.hand)
            for card in screen.preview(view, Choice(staged=staged)).held:
                free.remove(card)
            choice = Choice(random_selection(rng, free), staged)
            actions = screen.preview(view, choice).targets.values()
            for action in actions:
                assert not (action.refused and (action.lit or action.move))
                if action.move:
                    game.apply(state, action.move | {"seat": seat})
                    offered += 1
            staged = rng.choice([action.staged for action in actions if action.staged] or [None])
    assert offered > 50


@every_game
@some_seeds
def test_any_legal_move_can_be_set_up_so_that_one_tap_makes_it(game, seed):
    screen = SCREENS[game.key]
    for state, move, after in legal_moves(game, random.Random(seed)):
        view = game.view(state, move["seat"])

        choice, target = screen.show(view, move)
        offered = screen.preview(view, choice).targets[target].move

        assert game.apply(state, offered | {"seat": move["seat"]}) == after


@every_game
@some_seeds
def test_every_move_is_told_in_a_sentence_about_its_player(game, seed):
    for state, move, after in legal_moves(game, random.Random(seed)):
        event = game.event(game.view(state, None), move, game.view(after, None))

        story = SCREENS[game.key].story(event, "North")

        assert story.text.startswith("North ")
        assert story.text.endswith(".")
