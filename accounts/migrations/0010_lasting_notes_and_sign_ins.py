from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def prolong_kept_sign_ins(apps: Any, schema_editor: Any) -> None:
    """Someone with no password may be kept on a shared device, and not visit for months."""
    now = timezone.now()
    kept = apps.get_model("accounts", "KeptSignIn").objects.filter(user__password__startswith="!")
    sessions = apps.get_model("sessions", "Session").objects.filter(
        pk__in=kept.values("session_key"), expire_date__gt=now
    )
    sessions.update(expire_date=now + timedelta(days=3650))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_help_for_beginners"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="keptsignin",
            name="put_away",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="stays_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(prolong_kept_sign_ins, migrations.RunPython.noop),
    ]
