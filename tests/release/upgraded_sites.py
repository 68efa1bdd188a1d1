"""Each release's site, upgraded, for tests in this process.

    def test_a_caught_declarer_wins_no_round(second_site):
        table = second_site.table("caught declarer")
        page = second_site.browser("Guest").get(f"/tables/{table.pk}/scores/")

The names of the people, tables and pads are in the release's shown.json, and its story in making/.
"""

import zipfile
from contextlib import contextmanager
from functools import cache

import pytest
import time_machine
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from accounts.models import User
from clubs.models import Club, Member
from games.models import Table
from hosting.backups import row_copy
from scorepad.models import Pad
from tests.hosting.backups.family import run
from tests.release import fixture, pages

AT_ITS_DATE = {"DJANGO_SETTINGS_MODULE": "tests.release.settings"}


def unpack_data_folder(release, folder):
    with zipfile.ZipFile(release.data_folder) as archive:
        archive.extractall(folder)


class Released:
    def __init__(self, release):
        self.shown = release.shown

    def user(self, name):
        return User.objects.get(pk=self.shown["people"][name]["id"])

    def table(self, name):
        return Table.objects.get(pk=self.shown["tables"][name]["id"])

    def pad(self, name):
        return Pad.objects.get(pk=self.shown["pads"][name]["id"])

    def club(self):
        return Club.objects.get(pk=self.shown["club"]["id"])

    def member(self, name):
        return Member.objects.get(pk=self.shown["club"]["members"][name])

    def browser(self, name):
        """With the cookie that the release gave this person."""
        return pages.browser(self.shown["people"][name]["cookies"])


@pytest.fixture(scope="session")
def upgraded_file(tmp_path_factory):
    """Gives a release's database, upgraded once."""

    @cache
    def upgraded(release):
        folder = tmp_path_factory.mktemp(release.name)
        unpack_data_folder(release, folder)
        run("migrate", DATA_DIR=folder, **AT_ITS_DATE)
        return folder / "kitchen-table.sqlite3"

    return upgraded


@contextmanager
def _opened(release, upgraded_file, settings):
    """The test database holds that site and nothing else, and the clock is at its date."""
    settings.SECRET_KEY = fixture.SECRET_KEY
    with row_copy.opened(upgraded_file(release)) as source:
        row_copy.copy_rows(source, connection)
    ContentType.objects.clear_cache()
    with time_machine.travel(fixture.DATE):
        yield Released(release)
    ContentType.objects.clear_cache()


@pytest.fixture
def first_site(upgraded_file, db, settings):
    with _opened(fixture.FIRST, upgraded_file, settings) as site:
        yield site


@pytest.fixture
def second_site(upgraded_file, db, settings):
    with _opened(fixture.SECOND, upgraded_file, settings) as site:
        yield site
