"""What the stories share. The imports are of the release that tells the story."""

import itertools
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.test import Client

from games.services import store  # Its path in both releases.
from tests.support.tables import play_move, seeded

from .. import fixture


def wait(**how_long):
    settings.CLOCK.shift(timedelta(**how_long))


def play(table, *, rounds=None, moves=None):
    """Until so many rounds are over and so many more moves made; by default, to the end."""
    if rounds is not None or moves is None:
        while (now := store.load(table.pk)).is_running and len(now.finished) != rounds:
            wait(seconds=7)
            play_move(table)
    for _ in range(moves or 0):
        wait(seconds=7)
        play_move(table)
    wait(seconds=20)


def play_until_turn_of(table, user):
    while (now := store.load(table.pk)).turn != now.seat_of(user.pk):
        play(table, moves=1)


def play_into_turn_of(table, user):
    play_until_turn_of(table, user)
    play(table, moves=1)
    now = store.load(table.pk)
    assert now.turn == now.seat_of(user.pk)


def with_luck(story):
    """Tells the story with the first seed that makes it come true."""
    for seed in itertools.count():
        with transaction.atomic(), seeded(f"{story.__name__} {seed} later"):
            if story(f"{story.__name__} {seed}"):
                return
            transaction.set_rollback(True)


def sign_in(user):
    client = Client()
    if user.has_usable_password():
        client.post("/accounts/login/", {"login": user.name, "password": fixture.PASSWORD})
    else:
        client.force_login(user)
    return {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}
