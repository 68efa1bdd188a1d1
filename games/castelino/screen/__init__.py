"""The screen of Castelino's Card Game."""

from games.castelino.screen.screen import CastelinoScreen
from games.screens.screen import AnyScreen

SCREEN: AnyScreen = CastelinoScreen()
