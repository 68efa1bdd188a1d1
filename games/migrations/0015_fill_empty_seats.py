"""Give a bot each seat that was left with nobody by an account deleted during a deal."""

from typing import Any

from django.db import migrations
from django.utils import timezone

BOT_NAMES = ("Teapot", "Biscuit", "Kettle", "Ladle", "Pepper", "Crumpet", "Whisk", "Thimble")


def fill(apps: Any, _editor: Any) -> None:
    now = timezone.now()
    for seat in list(apps.get_model("games", "Seat").objects.filter(user=None, bot="")):
        table = seat.table
        taken = set(table.seats.values_list("bot_name", flat=True))
        seat.bot_name = seat.bot_name or next(it for it in BOT_NAMES if it not in taken)
        seat.bot, seat.vacated = "steady", table.started_at is not None
        seat.save()
        end = table.version if table.status == "playing" else None
        seat.tenures.filter(ended_at=None).update(ended_at=now, end_version=end)
        if table.status == "playing":
            if not table.seats.filter(user__isnull=False, bot="").exists():
                table.paused = table.paused or "absent"  # Bots do not play on by themselves.
            if table.turn == seat.position:
                table.due_at = now
        table.revision += 1
        table.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0014_round_may_be_known")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
