from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_daily_purpose"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="was_listed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="So strangers may have sat at it."
            ),
        ),
    ]
