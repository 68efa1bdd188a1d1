from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_pads"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="form_key",
            field=models.CharField(blank=True, editable=False, max_length=40),
        ),
    ]
