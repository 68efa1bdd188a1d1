"""What the source itself promises: a game keeps to its own files, and markup to templates."""

import ast
import re

import pytest

from games.catalogue import GAMES
from tests.support.environment import ROOT

NOT_THE_PRODUCT = {"tests", "benchmarks"}
CATALOGUE = "games/catalogue.py"
TAG = re.compile(r"</[a-z]\w*>|<(a|b|i|p|br|div|span|button|input|img)[ >]")


def sources(*suffixes):
    """The product's files, by their path."""
    packages = {it.parent.name for it in ROOT.glob("*/__init__.py")} - NOT_THE_PRODUCT
    return {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
        for folder in (*packages, "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in suffixes and not {"migrations", "vendor"} & set(path.parts)
    }


def name_of(game):
    """However it is spelled: hand-and-foot, hand_and_foot, HandAndFoot, Hand and Foot."""
    return re.compile(game.key.replace("-", "[-_ ]?"), re.IGNORECASE)


def not_of(game):
    return {
        path: text
        for path, text in sources(".py", ".html", ".txt", ".css", ".js").items()
        if not name_of(game).search(path) and path != CATALOGUE
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_its_own_files_and_the_catalogue_name_a_game(game):
    assert [path for path, text in not_of(game).items() if name_of(game).search(text)] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_shared_file_reads_a_games_options(game):
    keys = "|".join(rule.key for rule in game.rules)
    reading = re.compile(rf"""(options(\.|__|\[["']|\.get\(["'])|\.key == ["'])({keys})\b""")
    shared = {
        path: text
        for path, text in not_of(game).items()
        if not any(name_of(other).search(path) for other in GAMES.values())
    }

    assert [path for path, text in shared.items() if reading.search(text)] == []


def test_the_only_markup_in_the_games_python_is_a_cards_face():
    with_markup = {
        path
        for path, text in sources(".py").items()
        if path.startswith("games/")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and TAG.search(str(node.value))
    }

    assert with_markup == {"games/screens/cards.py"}
