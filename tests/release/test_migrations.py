"""A migration must do in every later release what it did in its own, so it stands alone."""

import ast
import sys

import pytest

from tests.support.environment import ROOT

# Other libraries are left out too: a new version of one could change what a migration works out.
ALLOWED = {"django", *sys.stdlib_module_names} - {"importlib"}


def live_imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = ["." * node.level + (node.module or "")]
        else:
            continue
        yield from (it for it in modules if it.partition(".")[0] not in ALLOWED)


def test_no_migration_imports_live_code():
    """Copy what it needs into it. For a default or a field class, see accounts/models/."""
    files = list(ROOT.glob("*/migrations/*.py"))
    found = {
        str(file.relative_to(ROOT)): modules
        for file in files
        if (modules := list(live_imports(file.read_text("utf-8"))))
    }

    assert files
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "import secrets, games.models.table",
        "from games.catalogue import GAMES",
        "from ..models import Table",
        "from importlib import import_module",
        "def step(apps, editor):\n    from accounts import naming",
    ],
)
def test_each_way_of_importing_live_code_is_noticed(source):
    assert len(list(live_imports(source))) == 1
