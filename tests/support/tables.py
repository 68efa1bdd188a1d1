"""Setting tables up and playing at them through the services."""

import hashlib
import itertools
from contextlib import contextmanager
from random import Random
from unittest import mock

from django.db.models import F
from django.test import TestCase
from django.utils import timezone

from accounts.models import User
from games.bots.levels import decide
from games.models import Move, RoundSecret, Status, Table
from games.selectors import history
from games.services import due_work, move_gate, seating, tables
from games.storage import store
from games.storage.writer import to_json

PASSWORD = "tea and biscuits"


def register(name):
    return User.objects.create_user(name, password=PASSWORD)


@contextmanager
def seeded(seed):
    """Rounds dealt in this process get seeds made from `seed`, and seat 0 starts."""
    seeds = (hashlib.sha256(f"{seed}:{n}".encode()).hexdigest() for n in itertools.count())
    with (
        mock.patch("games.rules.shuffle.new_seed", lambda: next(seeds)),
        mock.patch("games.services.tables.secrets.randbelow", lambda seats: 0),
    ):
        yield


def waiting_room(*players, game="castelino", size=None, **settings):
    """A table hosted by the first player. A player is a user, or a bot's level."""
    host, *others = players
    table = tables.open_table(host=host, game=game, size=size or len(players), **settings)
    for player in others:
        if isinstance(player, str):
            seating.add_bot(table_id=table.pk, user=host, level=player)
        else:
            seating.join(table_id=table.pk, user=player)
    table.refresh_from_db()
    return table


def in_play(*players, seed=1, **settings):
    """The same, dealt, with the host on turn."""
    table = waiting_room(*players, **settings)
    with seeded(seed):
        tables.start(table_id=table.pk, user=players[0])
    table.refresh_from_db()
    return table


def next_move(table):
    """The user on turn (None for a bot's seat), the version, and a good move."""
    snapshot = store.load(table.pk)
    return snapshot.players[snapshot.turn].user_id, snapshot.version, _good_move(snapshot)


def play_move(table, move=None):
    """One move for whoever is on turn, person or bot."""
    _play(store.load(table.pk), move)
    table.refresh_from_db()


def play_turn(table):
    turn = store.load(table.pk).turn
    _play_while(table, lambda snapshot: snapshot.turn == turn)


def play_round(table):
    finished = len(store.load(table.pk).finished)
    _play_while(table, lambda snapshot: len(snapshot.finished) == finished)


def play_game(table, seed=2):
    with seeded(seed):
        _play_while(table, lambda snapshot: snapshot.status == Status.PLAYING)


def _play_while(table, going):
    """In a test that is one transaction, each move ends as if it were committed."""
    while going(snapshot := store.load(table.pk)):
        with TestCase.captureOnCommitCallbacks(execute=True):
            _play(snapshot)
    table.refresh_from_db()


def _play(snapshot, move=None):
    player = snapshot.players[snapshot.turn]
    asked = {"table_id": snapshot.id, "version": snapshot.version}
    if player.bot:
        move_gate.play_for_bot(move=move or _good_move(snapshot), **asked)
    else:
        move_gate.play(user_id=player.user_id, move=move or _good_move(snapshot), **asked)


def _good_move(snapshot):
    # Left lazy: the steady bot seldom looks back, and reading the round is most of a move's cost.
    events = Move.objects.filter(round=snapshot.deal.id).values_list("event", flat=True)
    return decide(snapshot.game, "steady", snapshot.view(snapshot.turn), events, Random(0)).move


def state_of(table):
    return store.read(table.pk).state


def set_state(table, state):
    """Put a position on the table. Its moves no longer replay to it."""
    with store.changing(table.pk) as row:
        secret = RoundSecret.objects.filter(round=row.rounds.last())
        secret.update(state=to_json(row.card_game.dump_state(state)))
        row.turn = row.card_game.turn(state)
    table.refresh_from_db()


def wind_on(table, by):
    """As if this much time had passed at the table."""
    with store.changing(table.pk) as row:
        for name in ("turn_since", "deadline", "due_at"):
            if getattr(row, name):
                setattr(row, name, getattr(row, name) - by)
        row.seats.update(voted_at=F("voted_at") - by)
    table.refresh_from_db()


def tend(table):
    """Do the table's next due work now, without waiting for its time."""
    Table.objects.filter(pk=table.pk).exclude(due_at=None).update(due_at=timezone.now())
    due_work.run_due()
    table.refresh_from_db()


def state_after(played, moves):
    """The state of a finished round after so many of its moves."""
    return history.replay(store.load(played.table_id), played).states[moves]
