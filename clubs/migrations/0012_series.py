import uuid

import django.db.models.deletion
from django.db import migrations, models

REPEATS = [
    ("weekly", "Every week"),
    ("fortnightly", "Every other week"),
    ("monthly", "In certain weeks of the month"),
]


class Migration(migrations.Migration):
    dependencies = [("clubs", "0011_table_names_and_stays")]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", models.DateField()),
                ("repeat", models.CharField(choices=REPEATS, max_length=11)),
                (
                    "weeks",
                    models.JSONField(
                        blank=True, default=list, help_text="Of the month. The last is -1."
                    ),
                ),
                ("time", models.TimeField()),
                ("game", models.CharField(max_length=32)),
                ("real_cards", models.BooleanField(default=False)),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "planned_until",
                    models.DateField(help_text="Its nights up to this day have been made."),
                ),
                ("stopped_from", models.DateField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="clubs.club",
                    ),
                ),
            ],
            options={"verbose_name_plural": "series"},
        ),
        migrations.RenameField("night", "series", "uid"),
        migrations.AlterField(
            "night",
            "uid",
            models.UUIDField(default=uuid.uuid4, help_text="What calendars know it by."),
        ),
        migrations.AddField(
            "night",
            "series",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="nights",
                to="clubs.series",
            ),
        ),
        migrations.AddField(
            "night",
            "planned_for",
            models.DateField(blank=True, null=True, help_text="Its date in the series."),
        ),
        migrations.AddField(
            "night",
            "changed_alone",
            models.BooleanField(default=False, help_text="So the series leaves it be."),
        ),
        migrations.AddField(
            "night",
            "dropped",
            models.BooleanField(default=False, help_text="Off, since its series has stopped."),
        ),
        migrations.AddField(
            "night",
            "reason",
            models.CharField(
                blank=True, max_length=200, help_text="Why it was changed or called off."
            ),
        ),
    ]
