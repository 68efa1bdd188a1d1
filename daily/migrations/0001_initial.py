import functools
import secrets

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0011_notes_that_run_out"),
        ("games", "0018_daily_purpose"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="daily_profile",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=functools.partial(secrets.token_urlsafe, *(16,), **{}),
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "private",
                    models.BooleanField(
                        default=False, help_text="Left out of everyone else's pages."
                    ),
                ),
                ("reminder_hour", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("reminder_due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("reminded_on", models.DateField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("day", models.DateField()),
                ("options", models.JSONField(help_text="Every house rule, resolved.")),
                ("size", models.PositiveSmallIntegerField()),
                ("level", models.CharField(help_text="Of every bot.", max_length=16)),
                (
                    "seeds",
                    models.JSONField(
                        help_text="By round. Each is random, so one says nothing of the next."
                    ),
                ),
                (
                    "par",
                    models.IntegerField(blank=True, help_text="The best bot's lead.", null=True),
                ),
                ("par_run", models.JSONField(blank=True, default=list)),
                ("par_due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("day", "game"), name="one_deal_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Companion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("sender", "guest"), name="one_companion_a_pair")
                ],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                (
                    "time_zone",
                    models.CharField(help_text="The player's, when they began.", max_length=64),
                ),
                ("late", models.BooleanField(help_text="Begun after the deal's date.")),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "lead",
                    models.IntegerField(
                        blank=True, help_text="Over the best-placed bot.", null=True
                    ),
                ),
                (
                    "run",
                    models.JSONField(
                        blank=True, default=list, help_text="The lead as play went on."
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        blank=True,
                        help_text="None if a restore kept the score and lost the moves.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="daily.deal",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily attempt",
                "default_permissions": ("view",),
                "constraints": [
                    models.UniqueConstraint(fields=("deal", "user"), name="one_attempt_a_deal")
                ],
            },
        ),
    ]
