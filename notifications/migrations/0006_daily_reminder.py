from typing import Any

from django.db import migrations, models


def stay_unsubscribed(apps: Any, schema_editor: Any) -> None:
    """Whoever had turned off all four kinds on a channel has the new kind off there too."""
    silences = apps.get_model("notifications", "Silence").objects.using(
        schema_editor.connection.alias
    )
    counts = silences.values("user", "channel").annotate(kinds=models.Count("pk"))
    for row in list(counts.filter(kinds=4)):
        silences.create(user_id=row["user"], channel=row["channel"], kind="daily")


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0005_club_messages"),
    ]

    operations = [
        migrations.AlterField(
            model_name="call",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("nudge", "Someone nudges me"),
                    ("invitation", "I am invited to a table, or my club has news"),
                    ("game_over", "A game ends"),
                    ("daily", "My daily deal reminder is due, if I have set one"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="silence",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("nudge", "Someone nudges me"),
                    ("invitation", "I am invited to a table, or my club has news"),
                    ("game_over", "A game ends"),
                    ("daily", "My daily deal reminder is due, if I have set one"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(stay_unsubscribed, migrations.RunPython.noop),
    ]
