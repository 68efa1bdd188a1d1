"""Which automatic backups are this database's own. It never deletes any others.

A series begins when a database is made, and again at each restore, since the backups from before
a restore hold what the restored site does not.
"""

import hashlib

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from hosting.models import Restoration


def ending() -> str:
    """The suffix of the file names in this series. Works on a database of any release."""
    recorder = MigrationRecorder(connection)
    made = recorder.migration_qs.order_by("pk").first() if recorder.has_table() else None
    times = [made.applied] if made else []
    if Restoration._meta.db_table in connection.introspection.table_names():
        times += Restoration.objects.order_by("pk").values_list("restored_at", flat=True)
    digest = hashlib.sha256(str([time.timestamp() for time in times]).encode())
    return f"-{digest.hexdigest()[:8]}.zip"
