"""Filling a scratch database with finished games, by copying a few that were really played."""

import itertools
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from django.db import connection, transaction

from accounts.models import User
from core.tokens import new_token
from games.models import GameResult, Move, Round, RoundSecret, Seat, Table, Tenure
from tests.support.tables import in_play, play_game

SEATS = 4
_COPY_MOVES = """
    INSERT INTO games_move (round_id, user_id, number, seat, data, event, bot, made_at)
    SELECT r.id, s.user_id, m.number, m.seat, m.data, m.event, m.bot, m.made_at
    FROM games_round r CROSS JOIN games_move m
    JOIN games_seat s ON s.table_id = r.table_id AND s.position = m.seat
    WHERE m.round_id = %s AND r.id BETWEEN %s AND %s ORDER BY r.id, m.number
"""


def people(count: int, prefix: str = "Player") -> list[User]:
    return User.objects.bulk_create(User(username=f"{prefix} {n}") for n in range(count))


def fill(tables: int, users: Sequence[User]) -> int:
    """Add finished games of about 100 moves on average, and return how many moves are stored."""
    short = in_play(*users[:SEATS], game="castelino", options={"rounds": 3})
    long = in_play(*users[:SEATS], game="hand-and-foot", options={"melts": [50, 90]})
    play_game(short)
    play_game(long)
    share = (100 - short.version) / (long.version - short.version)
    players = itertools.cycle(users)
    fours: dict[Table, list[Sequence[User]]] = {short: [], long: []}
    for number in range(2, tables):
        source = long if int((number + 1) * share) > int(number * share) else short
        fours[source].append(list(itertools.islice(players, SEATS)))
    for source, copies in fours.items():
        _copy(source, copies)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return Move.objects.count()


def career(user: User, games: int, **settings: Any) -> list[Table]:
    """So many finished games of one player's, with the same three friends."""
    players = [user, *people(SEATS - 1, f"{user.name}'s friend")]
    played = in_play(*players, **settings)
    play_game(played)
    return [played, *_copy(played, [players] * (games - 1))]


@transaction.atomic
def _copy(source: Table, fours: Sequence[Sequence[User]]) -> list[Table]:
    """A copy of a finished game for each four."""
    tables = Table.objects.bulk_create(_like(source, token=new_token(), host=it[0]) for it in fours)
    copies = list(zip(tables, fours, strict=True))

    def for_each_four(rows: Iterable[Any]) -> list[Any]:
        return [
            _like(row, table=table, user=users[row.position])
            for table, users in copies
            for row in rows
        ]

    seats = Seat.objects.bulk_create(for_each_four(source.seats.all()))
    Tenure.objects.bulk_create(Tenure(seat=seat, user=seat.user) for seat in seats)
    GameResult.objects.bulk_create(for_each_four(source.results.all()))
    for played in source.rounds.all() if tables else ():
        secret = RoundSecret.objects.get(round=played)
        rounds = Round.objects.bulk_create(_like(played, table=table) for table in tables)
        RoundSecret.objects.bulk_create(_like(secret, round=it) for it in rounds)
        with connection.cursor() as cursor:
            cursor.execute(_COPY_MOVES, [played.pk, rounds[0].pk, rounds[-1].pk])
    return tables


def _like(row: Any, **changes: Any) -> Any:
    new = copy(row)
    for name, value in {"pk": None, **changes}.items():
        setattr(new, name, value)
    return new
