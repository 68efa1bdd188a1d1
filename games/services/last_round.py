"""Agreeing to stop early. The round under way is always played to its end."""

from accounts.models import User
from core.errors import Refused
from games.models import Table
from games.selectors import waits
from games.services.locked import table_calls
from games.services.locked.checks import check_ordinary, check_playing, own_seat
from games.storage import store
from games.storage.snapshot import Snapshot


def agree(*, table_id: int, user: User, number: int) -> None:
    """Vote to stop after round `number`, the one the player saw. It needs all who are playing."""
    with store.changing(table_id) as table:
        seat, snapshot = own_seat(table, user), _in_round(table, number)
        if table.last_round is None and number + 1 == snapshot.rounds_in_all:
            raise Refused("This is the last round anyway.")
        seat.last_round = number
        seat.save()
        so_far = waits.last_round_agreement(snapshot)
        if not so_far.agreed:
            others = [player for player in so_far.awaited if player.user_id != user.pk]
            question = f"{snapshot.name_of(user)} would like this round to be the last."
            table_calls.ask(snapshot, others, question)


def play_on(*, table_id: int, user: User, number: int) -> None:
    """Vote against stopping. One such vote is enough, until the round ends."""
    with store.changing(table_id) as table:
        own_seat(table, user)
        snapshot = _in_round(table, number)
        if table.last_round_called:
            raise Refused("The organiser has called the last round for every table.")
        if waits.last_round_agreement(snapshot).agreed or table.last_round is not None:
            table.last_round = None
            table.seats.update(last_round=None)
            others = [user_id for user_id in snapshot.people if user_id != user.pk]
            text = f"{snapshot.name_of(user)} would like to play on after this round."
            table_calls.tell(others, text)


def _in_round(table: Table, number: int) -> Snapshot:
    check_ordinary(table)
    check_playing(table)
    snapshot = store.load(table.pk)
    assert snapshot.deal
    if number != snapshot.deal.number:
        raise Refused(f"That round is over, and round {snapshot.deal.number + 1} has been dealt.")
    return snapshot
