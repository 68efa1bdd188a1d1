"""Every game, by the key that records and tables know it by."""

from games.rules.castelino.game import Castelino
from games.rules.game import AnyGame
from games.rules.hand_and_foot.game import HandAndFoot

GAMES: dict[str, AnyGame] = {
    HandAndFoot.key: HandAndFoot(),
    Castelino.key: Castelino(),
}
