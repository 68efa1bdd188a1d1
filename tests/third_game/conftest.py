from pathlib import Path

import pytest

from games import catalogue


@pytest.fixture(autouse=True)
def high_card(settings, monkeypatch):
    """The site has the game for the length of one test."""
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], Path(__file__).parent / "templates"]}]
    monkeypatch.setitem(catalogue.FOLDERS, "high-card", "tests.third_game")
