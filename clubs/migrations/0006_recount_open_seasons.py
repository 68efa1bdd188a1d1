"""Mark the open seasons' unopposed and shortened games, and have every rating worked out again."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max, Q


def mark_unopposed(apps: Any, _editor: Any) -> None:
    dealt = apps.get_model("clubs", "NightTable").objects
    opened_by_members = (
        _of_open_seasons(apps)
        .exclude(source="table", source_id__in=dealt.exclude(table=None).values("table"))
        .exclude(source="pad", source_id__in=dealt.exclude(pad=None).values("pad"))
    )
    sides = Count("results__side", filter=Q(results__member__isnull=False), distinct=True)
    unopposed = opened_by_members.annotate(sides=sides).filter(sides__lt=2)
    _of_open_seasons(apps).filter(pk__in=unopposed.values("pk")).update(unopposed=True)


def mark_shortened(apps: Any, _editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    stopped = {
        "table": tables.filter(last_round__isnull=False, last_round_called=False),
        "pad": apps.get_model("scorepad", "Pad").objects.filter(stopped=True),
    }
    for source, rows in stopped.items():
        for pk, options in list(rows.filter(in_club=True).values_list("pk", "options")):
            game = _of_open_seasons(apps).filter(source=source, source_id=pk)
            target = options.get("target_score")
            if not target or game.aggregate(most=Max("results__total", default=0))["most"] < target:
                game.update(shortened=True)


def outdate_ratings(apps: Any, _editor: Any) -> None:
    """Whatever next reads a club's ratings then rates all its games again."""
    apps.get_model("clubs", "Club").objects.update(results_version=F("results_version") + 1)


def _of_open_seasons(apps: Any) -> Any:
    return apps.get_model("clubs", "ClubGame").objects.filter(season__closed_at=None)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_games_that_count")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_unopposed, mark_shortened, outdate_ratings)
    ]
