from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_fill_empty_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="form_key",
            field=models.CharField(blank=True, editable=False, max_length=40),
        ),
    ]
