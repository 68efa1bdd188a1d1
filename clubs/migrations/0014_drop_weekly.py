from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0013_weekly_nights_as_series")]

    operations = [
        migrations.RemoveField("night", "weekly"),
        migrations.RemoveField("night", "repeated"),
    ]
