"""The records of many games at once, for the usual kind: finished, and no seat changed hands.

They are what `history.record` gives, at one query a game in place of about twenty.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from games.models import GameResult, Move, RoundSecret, Status, Table, Tenure
from games.rules import records
from games.rules.game import Json


@dataclass(frozen=True)
class PlainGame:
    table: Table
    names: list[str]
    seeds: dict[int, str]  # By the round's id, in playing order.

    def record(self) -> Json:
        """Raises Move.DoesNotExist if the game has been deleted since it was found."""
        # As text: decoding a round's moves together is several times quicker than one by one.
        rows = Move.objects.filter(round__in=self.seeds).order_by("round_id", "number")
        moves = defaultdict(list)
        for round_id, text in rows.values_list("round", Cast("data", TextField())):
            moves[round_id].append(text)
        if not moves:
            raise Move.DoesNotExist
        rounds = [(seed, json.loads(f"[{','.join(moves[it])}]")) for it, seed in self.seeds.items()]
        table, game = self.table, self.table.card_game
        options = game.load_options(table.options)
        return records.build(game, options, self.names, table.first, rounds, table.last_round)


def find(tables: Sequence[Table]) -> dict[int, PlainGame]:
    """By id, those of these tables that are finished and at which no seat changed hands."""
    found = {it.pk: PlainGame(it, [], {}) for it in tables if it.status == Status.FINISHED}
    partial = Q(first_version__gt=0) | Q(end_version__isnull=False)
    for table_id in Tenure.objects.filter(partial, seat__table__in=found).values_list(
        "seat__table", flat=True
    ):
        found.pop(table_id, None)
    for result in GameResult.objects.filter(table__in=found, credited=True).select_related("user"):
        found[result.table_id].names.append(result.name)
    secrets = RoundSecret.objects.filter(round__table__in=found, round__ended_at__isnull=False)
    for table_id, round_id, seed in secrets.order_by("round__number").values_list(
        "round__table", "round", "seed"
    ):
        found[table_id].seeds[round_id] = seed
    return {table_id: game for table_id, game in found.items() if game.names}
