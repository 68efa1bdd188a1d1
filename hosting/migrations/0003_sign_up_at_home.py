"""Only the default changes: a choice that a host has stored stays."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hosting", "0002_privacy_names_the_time_zone"),
    ]

    operations = [
        migrations.AlterField(
            model_name="site",
            name="sign_up",
            field=models.CharField(
                choices=[
                    ("home", "Anyone on the home network, and others who are sent an invitation"),
                    ("open", "Anyone who can reach the site"),
                    ("invitation", "Only people who are sent an invitation"),
                    ("closed", "Nobody"),
                ],
                default="home",
                max_length=10,
                verbose_name="who may sign up",
            ),
        ),
    ]
