from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_mend_pads"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="form_key",
            field=models.CharField(blank=True, editable=False, max_length=40),
        ),
    ]
