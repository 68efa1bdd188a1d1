"""Installs the project as a host would, and runs it far from the checkout.

It needs a package index, so `make test-all` runs it, and plain pytest does not.
"""

import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support.environment import ROOT
from tests.support.http_pages import Visitor
from tests.support.needs import need
from tests.support.servers import Server
from tests.support.sockets import Socket
from tests.support.tables import PASSWORD

NEWEST_PYTHON = "python3.15"
PROGRAMS = Path("venv", "Scripts" if sys.platform == "win32" else "bin")


def run(*command):
    subprocess.run(command, check=True)


def pip(*arguments):
    run(PROGRAMS / "python", "-m", "pip", "--quiet", *arguments)


def install_quickly(*arguments):
    venv.create("venv")
    run(find_uv_bin(), "pip", "install", "-q", "--python", "venv", *arguments)


def from_a_wheel():
    run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", "built", ROOT)
    install_quickly("-c", ROOT / "constraints.txt", *Path("built").glob("*.whl"))


def from_git_on_the_newest_python():
    need(shutil.which(NEWEST_PYTHON), f"Install {NEWEST_PYTHON}.")
    run(NEWEST_PYTHON, "-m", "venv", "venv")
    pip("install", "--no-compile", "-c", ROOT / "constraints.txt", f"git+{ROOT.as_uri()}")
    pip("uninstall", "--yes", "psycopg", "psycopg-binary")  # As on Windows on ARM.


def with_the_lowest_versions_allowed():
    install_quickly("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", ROOT)


@pytest.mark.parametrize(
    "way", [from_a_wheel, from_git_on_the_newest_python, with_the_lowest_versions_allowed]
)
def test_an_installed_copy_runs_the_whole_site_from_any_folder(way, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CC", "false")  # No compiler.
    way()
    server = Server(DATA_DIR=tmp_path / "data", command=[tmp_path / PROGRAMS / "kitchen-table"])
    del server.env["PYTHONPATH"], server.env["DJANGO_SETTINGS_MODULE"]

    with server:
        admin = Visitor(server.url)
        link = re.search(r"/setup/\w+/", server.log)[0]
        admin.submit(link, admin_name="Host", password=PASSWORD, site_name="Ours", sign_up="open")
        table = admin.submit("/", to="/play-now/", game="castelino").headers["Location"]

        for path in (
            "/",
            table,
            "/rules/hand-and-foot/",
            "/accounts/",
            "/admin/",
            "/help/playing/",
        ):
            page = admin.get(path, allow_redirects=False)
            assert page.status_code == 200
            for file in re.findall(r'"(/static/[^"]+)"', page.text):
                assert admin.get(file).status_code == 200
        with Socket(server.url, f"/ws{table}", key=admin.cookies["sessionid"]) as socket:
            assert "Host" in socket.expect("screen")["html"]

    assert "Traceback" not in server.log
