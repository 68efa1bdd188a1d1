"""The site that each release left behind, and what that release showed of it.

`making` runs this module, `settings`, `pages`, `rows` and `interface` beside the release's own
`tests` package, so they import one another by relative names.
"""

import json
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path

DATE = datetime(2026, 12, 20, 21, tzinfo=UTC)
SECRET_KEY = "the-key-of-a-site-that-exists-only-in-the-tests-of-its-release"
PASSWORD = "tea and biscuits"


class Release:
    def __init__(self, name):
        self.name, self.folder = name, Path(__file__).parent / name
        self.data_folder = self.folder / "data-folder.zip"
        self.backup = self.folder / "backup.zip"
        self.postgresql = self.folder / "postgresql.sql.gz"

    @cached_property
    def shown(self):
        return json.loads((self.folder / "shown.json").read_text("utf-8"))


FIRST, SECOND = Release("first"), Release("second")
RELEASES = {release.name: release for release in (FIRST, SECOND)}
OFFERED = FIRST.folder / "offered.json"


@cache
def offered():
    return json.loads(OFFERED.read_text("utf-8"))
