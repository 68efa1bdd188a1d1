"""Makes a release's files in tests/release, with the release's own code and libraries.

    python -m tests.release.making first CHECKOUT site interface
    python -m tests.release.making second CHECKOUT site

CHECKOUT is the release, after `make setup`. The files are made once: they stand for what people
have stored and written, so a failing test is never a reason to make them again.
"""

import argparse
import gzip
import subprocess
import tempfile
import zipfile
from pathlib import Path

from tests.release import fixture
from tests.support.environment import ROOT, environment
from tests.support.stores import PostgreSQL, postgresql_programs

SETTINGS_FILE = "# Slower bots, for the younger players.\nBOT_PACE=2\n"


def run(checkout, *arguments, **settings):
    """There, `tests` is the release's package, and this one is `release`."""
    env = environment(**settings) | {
        "PYTHONPATH": f"{checkout}:{ROOT / 'tests'}",
        "DJANGO_SETTINGS_MODULE": "release.settings",
    }
    command = [checkout / ".venv/bin/python", "-m", *arguments]
    subprocess.run(command, cwd=checkout, env=env, check=True)


def make_site(release, checkout, folder):
    (folder / "keys").mkdir()
    (folder / "keys/secret-key").write_text(fixture.SECRET_KEY)
    (folder / "settings.txt").write_text(SETTINGS_FILE)
    run(checkout, "config", "migrate", "--verbosity=0", DATA_DIR=folder)
    # Mail is queued only when there is a server to name. Nothing here sends it.
    story = f"release.making.{release.name}"
    run(checkout, story, DATA_DIR=folder, EMAIL_URL="smtp://127.0.0.1:2525")
    run(checkout, "config", "audit", DATA_DIR=folder)

    release.backup.unlink(missing_ok=True)
    run(checkout, "config", "backup", release.backup, DATA_DIR=folder)
    with zipfile.ZipFile(release.data_folder, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and file.suffix != ".lock":
                archive.write(file, file.relative_to(folder))

    with PostgreSQL(durable=False) as postgresql:
        run(checkout, "config", "move_to_postgres", DATA_DIR=folder, DATABASE_URL=postgresql.url)
        release.postgresql.write_bytes(gzip.compress(dump(postgresql.url), mtime=0))


def dump(url):
    """As plain SQL, without the lines that only psql reads."""
    command = [postgresql_programs() / "pg_dump", "--no-owner", "--rows-per-insert=1000", url]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines(True)
    return b"".join(line for line in lines if not line.startswith(b"\\"))


def make_interface(release, checkout, folder):
    assert release is fixture.FIRST, "Of later releases, only the site is kept."
    run(checkout, "config", "migrate", "--verbosity=0", DATA_DIR=folder)
    run(checkout, "release.making.offered", DATA_DIR=folder)


def main():
    parts = {"site": make_site, "interface": make_interface}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", choices=fixture.RELEASES)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("parts", nargs="+", choices=parts)
    options = parser.parse_args()
    release = fixture.RELEASES[options.release]
    release.folder.mkdir(exist_ok=True)
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](release, options.checkout.resolve(), Path(folder))


main()
