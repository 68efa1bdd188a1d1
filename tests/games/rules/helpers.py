"""What the tests of every game's rules share."""

from pathlib import Path

import pytest

from games.rules.game import IllegalMove

SEED = "0123456789abcdef" * 4
SAMPLES = Path(__file__).parent / "samples"


def cards(text):
    return tuple(text.split())


def refused(words):
    return pytest.raises(IllegalMove, match=words)
