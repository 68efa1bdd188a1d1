"""The screen of Hand and Foot."""

from games.hand_and_foot.screen.screen import HandAndFootScreen
from games.screens.screen import AnyScreen

SCREEN: AnyScreen = HandAndFootScreen()
