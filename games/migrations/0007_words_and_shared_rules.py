import secrets
from functools import partial
from typing import Any

from django.db import migrations, models


def give_each_set_a_link(apps: Any, schema_editor: Any) -> None:
    sets = apps.get_model("games", "SavedRules").objects.using(schema_editor.connection.alias)
    for pk in list(sets.values_list("pk", flat=True)):
        sets.filter(pk=pk).update(token=secrets.token_urlsafe(16))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_askers_clock")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="words",
            field=models.JSONField(
                blank=True, default=dict, help_text="Those that are not the usual."
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="rules_name",
            field=models.CharField(
                blank=True, help_text="Of the saved set that it plays by.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="savedrules",
            name="words",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="savedrules",
            name="token",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.RunPython(give_each_set_a_link, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="savedrules",
            name="token",
            field=models.CharField(
                default=partial(secrets.token_urlsafe, 16), max_length=32, unique=True
            ),
        ),
    ]
