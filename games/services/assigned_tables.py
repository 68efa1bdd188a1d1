"""Tables that are run by someone who need not sit at them. The caller checks who is asking."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from core.errors import Refused
from games.catalogue import GAMES
from games.models import Status, Table, Tenure
from games.rules import glossary
from games.selectors import access, codes
from games.services import tables
from games.services.locked import seats, table_calls
from games.services.locked.admission import admitting
from games.services.locked.checks import check_ordinary, check_playing
from games.storage import store


@transaction.atomic
def deal(
    *,
    game: str,
    options: object,
    words: glossary.Words,
    rules_name: str,
    name: str,
    lobby: str,
    call_link: str,
    players: Sequence[User | str],
    hints: bool = True,
) -> Table:
    """A club's game, under way. A player is a user or a bot's level, and the first user hosts.

    The caller has checked that they may sit together. It is one change, since a room is waiting.
    """
    card_game = GAMES[game]
    table = Table.objects.create(
        game=game,
        options=card_game.dump_options(card_game.load_options(options)),
        words=glossary.tidy(card_game, words),
        rules_name=rules_name,
        size=len(players),
        host=next(player for player in players if isinstance(player, User)),
        code=codes.unused_code(),
        spectators=True,
        hints=hints,
        in_club=True,
        name=name,
        lobby=lobby,
        call_link=call_link,
    )
    seats.fill(table, players)
    tables.begin(table)
    store.open_dealt(table)
    return table


def seat_latecomer(*, table_id: int, user: User, position: int) -> None:
    """Seat a person in place of a bot, with its cards and its score."""
    with admitting(table_id, user) as table:
        check_ordinary(table)
        check_playing(table)
        if Tenure.objects.filter(seat__table=table, user=user).exists():
            raise Refused(f"{user.name} has already had a seat in this game.")
        seat = table.seats.filter(position=position, user=None).first()
        if seat is None:
            raise Refused("Someone has just taken that seat.")
        access.check_not_kept_out(table, user)
        access.check_room_for_a_table(user)
        seats.take_over(table, seat, user)
        table.watchers.filter(user=user).delete()
        seats.send_away_blocked_watchers(table, user)


def seat_stand_in(*, table_id: int, user_id: int) -> None:
    """Have a bot play for someone. The player keeps the seat, and can take it back."""
    with store.changing(table_id) as table:
        check_playing(table)
        seat = table.seats.filter(user=user_id).first()
        if seat is None:
            raise Refused("That person is no longer at this table.")
        if not seat.bot:
            snapshot = store.load(table_id)
            seats.stand_in(seat)
            table_calls.stood_in(snapshot, user_id)


def call_last_round(*, table_id: int, by: str) -> None:
    """End the game after the round under way. The players cannot choose to play on."""
    with store.changing(table_id) as table:
        if table.status == Status.PLAYING and not table.last_round_called:
            snapshot = store.load(table_id)
            assert snapshot.deal
            table.last_round, table.last_round_called = snapshot.deal.number, True
            table_calls.tell(snapshot.people, f"{by} has called the last round: this one.")
