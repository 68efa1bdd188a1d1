"""The three levels."""

from games.bots.bot import Bots
from games.bots.castelino import steady

BOTS = Bots(
    levels={"easy": steady.decide, "steady": steady.decide, "strong": steady.decide},
    plain_move=lambda view: steady.by_the_book(view).move,
)
