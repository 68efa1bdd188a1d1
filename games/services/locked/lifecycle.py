"""Beginning a game, and closing a table early. `move_effects` ends rounds and games."""

from django.utils import timezone

from games.models import Status, Table
from games.rules import shuffle
from games.storage import reader, writer


def deal_first_round(table: Table) -> None:
    writer.lapse_invitations(table.pk)
    seed = shuffle.new_seed()
    state = reader.dealt(table, number=0, seed=seed)
    writer.save_deal(table.pk, table.card_game, 0, table.version, seed, state)
    table.turn = table.card_game.turn(state)


def close(table: Table, reason: str) -> None:
    table.status, table.closed_reason = Status.CLOSED, reason
    table.ended_at, table.code = timezone.now(), ""
    writer.save_ending(table.pk, table.ended_at)
