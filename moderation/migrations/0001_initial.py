import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_name", models.CharField(max_length=40)),
                ("complaint", models.CharField(blank=True, max_length=1000)),
                ("message_text", models.TextField(blank=True)),
                (
                    "chat",
                    models.JSONField(default=list, help_text="Lines of name, text and `reported`."),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("settled_at", models.DateTimeField(blank=True, null=True, verbose_name="settled")),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.chatmessage",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dismiss", "Dismiss"),
                            ("hide", "Hide the message"),
                            ("warn", "Warn"),
                            ("mute", "Mute"),
                            ("unmute", "Lift the mute"),
                            ("suspend", "Suspend"),
                            ("lift", "Lift the suspension"),
                            ("rename", "Rename"),
                            ("pause", "Pause"),
                            ("resume", "Resume"),
                            ("close", "Close the table"),
                            ("seat_bot", "Seat a bot"),
                            ("deactivate", "Deactivate"),
                            ("reactivate", "Reactivate"),
                            ("add_player", "Add a player"),
                            ("sign_in_code", "Make a sign-in code"),
                            ("decline_help", "Decline the request for help"),
                            ("make_moderator", "Make a moderator"),
                            ("make_admin", "Make an admin"),
                            ("make_player", "Make an ordinary player"),
                            ("edit_site", "Change the site's settings"),
                        ],
                        max_length=16,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("reason", models.CharField(max_length=400)),
                ("taken_at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                ("by_name", models.CharField(max_length=40, verbose_name="by")),
                ("player_name", models.CharField(blank=True, max_length=40, verbose_name="player")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="actions",
                        to="moderation.report",
                    ),
                ),
            ],
            options={
                "verbose_name": "logged action",
                "verbose_name_plural": "action log",
                "permissions": [
                    ("dismiss", "Dismiss"),
                    ("hide", "Hide the message"),
                    ("warn", "Warn"),
                    ("mute", "Mute"),
                    ("unmute", "Lift the mute"),
                    ("suspend", "Suspend"),
                    ("lift", "Lift the suspension"),
                    ("rename", "Rename"),
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("close", "Close the table"),
                    ("seat_bot", "Seat a bot"),
                ],
                "default_permissions": ["view"],
            },
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(fields=["settled_at"], name="report_settled"),
        ),
    ]
