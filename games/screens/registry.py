"""Each game's screen, by the game's key."""

from games.screens.castelino.screen import CastelinoScreen
from games.screens.hand_and_foot.screen import HandAndFootScreen
from games.screens.screen import AnyScreen

SCREENS: dict[str, AnyScreen] = {
    "hand-and-foot": HandAndFootScreen(),
    "castelino": CastelinoScreen(),
}
