"""For a real server that offers the game."""

from games import catalogue

catalogue.FOLDERS["high-card"] = "tests.third_game"

from tests.support.server_settings import *  # noqa: E402, F403

STATIC_ROOT = DATA_DIR / "static-with-a-third-game"  # noqa: F405
