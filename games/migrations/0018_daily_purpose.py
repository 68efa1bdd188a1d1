from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_came_from_help"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("lesson", "Lesson"),
                    ("practice", "Practice"),
                    ("daily", "Daily"),
                ],
                db_default="ordinary",
                default="ordinary",
                max_length=8,
            ),
        ),
    ]
