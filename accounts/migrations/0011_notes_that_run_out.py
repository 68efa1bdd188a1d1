from datetime import timedelta
from typing import Any

from django.db import migrations, models


def end_with_their_requests(apps: Any, _editor: Any) -> None:
    asking = apps.get_model("accounts", "Note").objects.filter(topic__startswith="return:")
    asking.update(expires_at=models.F("made_at") + timedelta(minutes=30))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_lasting_notes_and_sign_ins")]

    operations = [
        migrations.AddField("note", "expires_at", models.DateTimeField(blank=True, null=True)),
        migrations.RunPython(end_with_their_requests, migrations.RunPython.noop),
    ]
