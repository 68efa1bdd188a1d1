"""Bots for Castelino's Card Game."""

from games.bots.bot import Bots
from games.castelino.bots import easy, hints, steady, strong

BOTS = Bots(
    levels={"easy": easy.decide, "steady": steady.decide, "strong": strong.decide},
    plain_move=lambda view: steady.by_the_book(view).move,
    explain=hints.explain,
)
