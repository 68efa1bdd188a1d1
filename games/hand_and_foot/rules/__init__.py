"""Hand and Foot: lay books of seven, get through the hand and the foot, and go out."""

from games.hand_and_foot.rules.game import HandAndFoot
from games.rules.game import AnyGame

GAME: AnyGame = HandAndFoot()
