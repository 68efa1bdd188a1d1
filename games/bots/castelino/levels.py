"""The three levels."""

from games.bots.bot import Bots
from games.bots.castelino import easy, steady

BOTS = Bots(
    levels={"easy": easy.decide, "steady": steady.decide, "strong": steady.decide},
    plain_move=lambda view: steady.by_the_book(view).move,
)
