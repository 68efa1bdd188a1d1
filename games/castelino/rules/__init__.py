"""Castelino's Card Game: get the lowest hand, then declare."""

from games.castelino.rules.game import Castelino
from games.rules.game import AnyGame

GAME: AnyGame = Castelino()
