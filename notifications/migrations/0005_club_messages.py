from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0004_game_nights"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="stop_link",
            field=models.TextField(
                blank=True, default="", help_text="For one-click unsubscribing."
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="topic",
            field=models.CharField(
                blank=True, default="", help_text="To withdraw it by.", max_length=100
            ),
        ),
        migrations.AlterField(
            model_name="call",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("nudge", "Someone nudges me"),
                    ("invitation", "I am invited to a table, or my club has news"),
                    ("game_over", "A game ends"),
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
                ],
                max_length=10,
            ),
        ),
    ]
