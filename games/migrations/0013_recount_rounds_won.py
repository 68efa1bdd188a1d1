"""Count Castelino's rounds won again: only a declarer who is not caught wins a round."""

from collections import Counter
from typing import Any

from django.db import migrations


def recount(apps: Any, _editor: Any) -> None:
    finished = apps.get_model("games", "Table").objects.filter(game="castelino", status="finished")
    with_rows = finished.prefetch_related("rounds", "results", "seats__tenures")
    for table in with_rows.iterator(chunk_size=100):
        rounds = sorted(table.rounds.all(), key=lambda it: it.number)
        ends = [*(it.first_version for it in rounds[1:]), table.version]
        won = Counter(
            _result_at(table, played.details["seat"], end - 1)
            for played, end in zip(rounds, ends, strict=True)
            if played.details["ending"] == "declared"
        )
        for result in table.results.all():
            if result.rounds_won != won[result]:
                result.rounds_won = won[result]
                result.save(update_fields=["rounds_won"])


def _result_at(table: Any, position: int, move: int) -> Any:
    """The result of whoever held the seat at this move. A bot may have none."""
    seat = next(it for it in table.seats.all() if it.position == position)
    tenures = sorted(seat.tenures.all(), key=lambda it: it.pk)
    results = [it for it in table.results.all() if it.position == position]
    held = next((it for it in tenures if _covers(it, move)), None)
    if held is None:
        return next((it for it in results if it.bot_name), None)
    own = [it for it in results if it.user_id == held.user_id and not it.bot_name]
    # Deleted accounts have no id. Their results are in the order of their tenures.
    before = 0 if held.user_id else [it for it in tenures if not it.user_id].index(held)
    return own[min(before, len(own) - 1)] if own else None


def _covers(tenure: Any, move: int) -> bool:
    ended = tenure.end_version is not None and tenure.end_version <= move
    return bool(tenure.first_version <= move) and not ended


class Migration(migrations.Migration):
    dependencies = [("games", "0012_removal_by_organiser")]

    operations = [migrations.RunPython(recount, migrations.RunPython.noop)]
