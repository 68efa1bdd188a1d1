"""Installs the project as a host would, and runs it far from the checkout.

It needs a package index, so `make test` leaves it out and CI names this file.
"""

import re
import subprocess
import sys
import venv

import pytest

from tests.support.browsing import Visitor
from tests.support.environment import ROOT
from tests.support.servers import Server
from tests.support.sockets import Socket
from tests.support.tables import PASSWORD


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_whole_site_from_any_folder(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    venv.create("venv")
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", "venv", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", source(tmp_path)], check=True)
    server = Server(DATA_DIR=tmp_path / "data", command=[programs / "kitchen-table"])
    del server.env["PYTHONPATH"], server.env["DJANGO_SETTINGS_MODULE"]

    with server:
        admin = Visitor(server.url)
        link = re.search(r"/setup/\w+/", server.log)[0]
        admin.submit(link, admin_name="Host", password=PASSWORD, site_name="Ours", sign_up="open")
        table = admin.submit("/", to="/play-now/", game="castelino").headers["Location"]

        for path in ("/", table, "/rules/hand-and-foot/", "/accounts/", "/admin/"):
            page = admin.get(path, allow_redirects=False)
            assert page.status_code == 200
            for file in re.findall(r'"(/static/[^"]+)"', page.text):
                assert admin.get(file).status_code == 200
        with Socket(server.url, f"/ws{table}", key=admin.cookies["sessionid"]) as socket:
            assert "Host" in socket.expect("screen")["html"]

    assert "Traceback" not in server.log
