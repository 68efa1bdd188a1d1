import shutil

import pytest

from tests.hosting.backups.family import shell
from tests.support.servers import kitchen_table

FILL = """
from accounts.models import User
from hosting.models import Site
from tests.support.tables import *

Site.objects.create(name="Our table")
host, guest = register("Host"), register("Бабушка")
play_game(in_play(host, guest, "easy", options={"rounds": 1}))
play_turn(in_play(host, guest, "easy", game="hand-and-foot"))
host.groups.create(name="Cousins")
register("Outsider").delete()
"""


@pytest.fixture(scope="session")
def lived_in_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    kitchen_table("migrate", DATA_DIR=folder).check_returncode()
    shell(FILL, DATA_DIR=folder)
    return folder


@pytest.fixture
def folder(lived_in_folder, tmp_path):
    """A family's DATA_DIR, with a finished game, a game in play and a deleted account."""
    return shutil.copytree(lived_in_folder, tmp_path / "data")
