"""Recount pads that ran past their target, and take deleted accounts' names off pads."""

from typing import Any

from django.db import migrations
from django.db.models import F

FORMER_MEMBER = "A former member"


def leave_out_rounds_after_the_win(apps: Any, _editor: Any) -> None:
    """Only Hand and Foot has a target, and there the highest total wins."""
    games = apps.get_model("clubs", "ClubGame").objects.filter(source="pad", season__closed_at=None)
    pads = apps.get_model("scorepad", "Pad").objects.filter(pk__in=games.values("source_id"))
    for pad in list(pads):
        totals = _totals_of_an_early_win(pad)
        if totals is None:
            continue
        game = games.get(source_id=pad.pk)
        for side, total in enumerate(totals):
            place = 1 + sum(other > total for other in totals)
            game.results.filter(side=side).update(total=total, place=place)
        games.filter(pk=game.pk).update(shortened=False)
        club = apps.get_model("clubs", "Club").objects.filter(pk=game.season.club_id)
        club.update(results_version=F("results_version") + 1)


def forget_deleted_names(apps: Any, _editor: Any) -> None:
    named = apps.get_model("scorepad", "Player").objects.filter(
        place__member__name=FORMER_MEMBER, place__member__user=None
    )
    named.update(name=FORMER_MEMBER)


def _totals_of_an_early_win(pad: Any) -> list[int] | None:
    target = pad.options.get("target_score")
    if not target:
        return None
    rounds = [it.scores for it in pad.entries.filter(status="counts").order_by("number")]
    for played in range(1, len(rounds)):
        totals = [sum(side) for side in zip(*rounds[:played], strict=True)]
        if max(totals) >= target:
            return totals
    return None


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_recount_open_seasons"), ("scorepad", "0002_corrections")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (leave_out_rounds_after_the_win, forget_deleted_names)
    ]
