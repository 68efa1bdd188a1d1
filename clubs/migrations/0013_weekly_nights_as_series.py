"""Each weekly night that was still to repeat becomes the first of a weekly series."""

import uuid
from typing import Any

from django.db import migrations
from django.db.models import Q


def make_series(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    nights = apps.get_model("clubs", "Night").objects.using(alias)
    series = apps.get_model("clubs", "Series").objects.using(alias)
    for night in list(nights.filter(Q(weekly=True) | Q(repeated=True))):
        night.uid = uuid.uuid4()  # The weeks shared one.
        if not night.repeated:
            night.planned_for = night.date
            night.series = series.create(
                club_id=night.club_id,
                starts=night.date,
                repeat="weekly",
                planned_until=night.created_at.date(),  # So that the chore makes the later nights.
                **{name: getattr(night, name) for name in ("time", "game", "real_cards", "note")},
            )
        night.save()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0012_series")]

    operations = [migrations.RunPython(make_series, migrations.RunPython.noop)]
