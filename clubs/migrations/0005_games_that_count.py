from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_reopened_pads"),
    ]

    operations = [
        migrations.AddField(
            model_name="clubgame",
            name="scores_allowed",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="By an organiser, even if it was shortened.",
            ),
        ),
        migrations.AddField(
            model_name="clubgame",
            name="shortened",
            field=models.BooleanField(
                db_default=False, default=False, help_text="By its own players."
            ),
        ),
        migrations.AddField(
            model_name="clubgame",
            name="unopposed",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="No two members were opponents, so it counts only once an organiser says so.",
            ),
        ),
    ]
