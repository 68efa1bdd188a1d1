"""One table in two worlds, which differ only in the cards that somebody cannot see."""

import random
from collections import OrderedDict
from contextlib import contextmanager
from unittest.mock import patch

from django.db import transaction

from games.models import RoundSecret
from games.storage import store
from games.storage.writer import to_json
from tests.games.rules.random_play import reshuffled
from tests.support.tables import state_of

TABLES = {
    "family": {"game": "hand-and-foot"},
    "partners": {
        "game": "hand-and-foot",
        "options": {"teams": 2, "start_pile": True, "red_three_bonus": 100, "wild_books": True},
    },
    "club": {
        "game": "hand-and-foot",
        "options": {
            **{"teams": 2, "ask_partner": True, "cut_bonus": 100, "draw": [2, 3], "jokers": 4},
            **{"start_pile": True, "start_pile_natural": True, "wild_freezes": True},
            **{"target_score": 20_000, "melts": [50, 90], "melt_steps": [1500]},
            **{"save_cards": False, "partner_foot_needed": False},
        },
    },
    "strict": {
        "game": "hand-and-foot",
        "words": {"say_melt": "meld", "say_books": "clean"},
        "options": {
            **{"rebuild_stock": False, "wild_blocks": True, "wild_discard": False},
            **{"pile_needs_pair": True, "pair_may_be_wild": True, "pile_min": [1, 2]},
            **{"second_books": False, "wilds_on_black": True, "saved_cards_score": False},
            **{"final_discard": False, "out_by_laying": True, "red_needed": [0, 1]},
            **{"black_needed": [0, 1], "stack_size": 7, "extra_decks": 0},
        },
    },
    "castelino": {"game": "castelino"},
}


@contextmanager
def keeping_a_table():
    """For the long play before the worlds part, when there is no swap to hide."""
    with patch.multiple(store, TABLES_KEPT=1, _kept=OrderedDict()):
        yield


def two_worlds(table, seat):
    state = state_of(table)
    other = reshuffled(table.card_game, state, seat, random.Random(table.version))
    assert table.card_game.revealed(other) != table.card_game.revealed(state)
    return state, other


def enter(table, state):
    """Swap the state and the seed. The commitment, the revision and all else stay as they are."""
    RoundSecret.objects.filter(round=table.rounds.last()).update(
        seed=state.seed, state=to_json(table.card_game.dump_state(state))
    )


@contextmanager
def visiting(table, state):
    """Whatever is done in this world is undone afterwards."""
    with transaction.atomic():
        enter(table, state)
        yield
        transaction.set_rollback(True)


def in_both(table, seat, look):
    """What `look()` finds in each of the two worlds."""
    found = []
    for state in two_worlds(table, seat):
        with visiting(table, state):
            found.append(look())
    return found


def moves_legal_in_both(table, worlds):
    """A whole turn that the player on turn could play in either world, if there is one."""
    game = table.card_game
    seat = game.turn(worlds[0])
    for card in game.view(worlds[0], seat).hand:
        if all(card in game.view(world, seat).hand for world in worlds):
            if table.game == "castelino":
                return [{"type": "turn", "throw": [card], "take": "stock"}]
            return [{"type": "draw"}, {"type": "discard", "card": card}]
    return None
