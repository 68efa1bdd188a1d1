"""Entering a game's final totals from the tables' paper slips.

They are stored on each table's pad, which counts them in the season and logs any correction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accounts.models import User
from clubs import odd_totals
from clubs.models import Result, Sitting
from clubs.selectors import paper
from clubs.selectors.pads import closed_season_of
from clubs.selectors.paper import PaperTable
from clubs.services.nights import night_lock
from core.errors import Refused
from core.numbers import points
from scorepad.services import pads

ENOUGH_TO_COMPARE = 6
PAST_TOTALS_COMPARED = 100


@dataclass(frozen=True)
class Slip:
    table_id: int  # A `NightTable`.
    totals: list[int] | None  # By side. None takes the table's result off.
    seen: str | None = None  # The `PaperTable.version` that the form showed.
    confirmed: bool = False  # The organiser has answered its queries.


def enter(*, night_id: int, user: User, number: int, slips: Sequence[Slip]) -> dict[int, list[str]]:
    """Save each slip of game `number` that raises no query. Return the others' queries, by table.

    It is idempotent, and works after the night is over.
    """
    with night_lock.organising(night_id, user) as night:
        sitting = night.sittings.filter(number=number).first()
        tables = {it.row.pk: it for it in paper.tables(sitting)} if sitting else {}
        if sitting is None or any(it.table_id not in tables for it in slips):
            raise Refused("A table’s score pad has just been deleted or closed. Save again.")
        latest = {pk: it.result for pk, it in tables.items()}
        latest |= {it.table_id: it.totals for it in slips}
        held = {}
        for slip in slips:
            table = tables[slip.table_id]
            if slip.totals == table.result:
                continue
            _check(table, slip)
            others = [n for pk, it in latest.items() if pk != slip.table_id for n in it or ()]
            queries = [] if slip.confirmed else [*_queries(sitting, table, slip.totals, others)]
            if slip.seen not in (None, table.version):
                queries.insert(0, "This table has just changed. Check its names and totals.")
            if queries:
                held[slip.table_id] = queries
            else:
                pads.set_final_totals(pad_id=table.scores.pad.pk, user=user, totals=slip.totals)
        return held


def _check(table: PaperTable, slip: Slip) -> None:
    if closed_season_of(table.scores.pad):
        raise Refused(f"The game at {table.row.name} is in a closed season, and stays as it was.")
    if slip.totals is None and not table.scores.pad.final_totals:
        raise Refused(f"{table.row.name} kept its own pad. To take its result off, open that pad.")


def _queries(
    sitting: Sitting, table: PaperTable, totals: list[int] | None, others: list[int]
) -> Iterator[str]:
    scores, pad = table.scores, table.scores.pad
    if totals is None:
        yield "With its boxes empty, the totals from paper are taken off this table."
        return
    if table.result and not pad.final_totals:
        yield f"This table’s own pad says {' to '.join(map(points, table.result))}."
    for doubt in scores.counter.total_doubts(scores.sitting(), totals, scores.most_rounds):
        yield doubt.text
    if len(others) < ENOUGH_TO_COMPARE:
        past = Result.objects.counted().filter(game__season=sitting.season_id, game__game=pad.game)
        recent = past.order_by("-pk").values_list("total", flat=True)[:PAST_TOTALS_COMPARED]
        others = [*others, *recent]
    yield from odd_totals.queries(pad.card_game, pad.house_rules, totals, others)
