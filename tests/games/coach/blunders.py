from functools import cache

from benchmarks.coach.blunders import BLUNDERS
from benchmarks.coach.planted_rounds import plant
from games.catalogue import GAMES

KINDS = {it.__name__: (GAMES[key], it) for key, some in BLUNDERS.items() for it in some}


@cache
def planted(kind):
    game, blunder = KINDS[kind]
    # Not every pile of threes is costly.
    name = "t1" if kind == "takes_threes_late" else "t2"
    return plant(game, game.load_options({}), game.usual_seats, blunder, name)
