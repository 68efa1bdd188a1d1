"""The documented install needs no compiler, on any computer that a host may own.

It needs a package index, so `make test-all` runs it, and plain pytest does not.
"""

import os
import subprocess

import pytest
from uv import find_uv_bin

from tests.support.environment import ROOT

# One worker, so that the index is asked once.
pytestmark = pytest.mark.xdist_group("wheels")

PLATFORMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
]
PLAIN_PYTHON = "http-ece"  # It comes as source alone, and builds anywhere.


def uv_pip(*arguments):
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "11.0"}
    command = [find_uv_bin(), "pip", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def chosen(tmp_path_factory):
    """The versions that the pins give on each platform, with all the files that each comes as."""
    lock = tmp_path_factory.mktemp("wheels") / "pylock.toml"
    uv_pip("compile", "--universal", "pyproject.toml", "-c", "constraints.txt", "-o", lock)
    return lock


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_version_that_the_pins_give_has_a_wheel(chosen, platform, python, tmp_path):
    plan = uv_pip(
        *("install", "--dry-run", "--target", tmp_path, "-r", chosen),
        *("--python-platform", platform, "--python-version", python),
        *("--only-binary", ":all:", "--no-binary", PLAIN_PYTHON),
    )

    assert "+ django==" in plan
