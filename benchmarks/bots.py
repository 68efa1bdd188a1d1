"""How the bots do under each preset of Hand and Foot. It needs no server."""

from games.bots.match import play_game
from games.bots.tally import Tally
from games.catalogue import GAMES
from games.hand_and_foot.rules.choices import PRESETS
from games.rules.game import Json, Preset

GAME = GAMES["hand-and-foot"]
GAMES_PLAYED = 200
SEED = 20261226


def figures(games: int = GAMES_PLAYED) -> Json:
    """`strong` against `steady` under each preset, at its smallest table."""
    found = {}
    for preset in PRESETS:
        found[preset.key] = row = _series(preset, games)
        low, high = row["interval"]
        print(
            f"{preset.name:15} {row['seats']:28} wins {row['wins']:6.1%} ({low:.1%} to {high:.1%})"
            f"  someone goes out in {row['gone_out']:6.1%} of {row['rounds']} rounds",
            flush=True,
        )
    return found


def _series(preset: Preset, games: int) -> Json:
    """The games that `simulate` plays with the same seats, options and seed."""
    options = GAME.load_options(dict(preset.options))
    seats = 2 * options.teams or options.min_players
    sides = GAME.sides(options, seats)
    levels = ["strong" if seat in sides[0] else "steady" for seat in range(seats)]
    tally = Tally(sides)
    for number in range(games):
        tally.add(play_game(GAME, options, levels, seed=f"{SEED}:{number}", first=number % seats))
    return {
        "seats": ",".join(levels),
        "wins": tally.share(0),
        "interval": tally.interval(0),
        "rounds": tally.rounds,
        "gone_out": tally.rounds_ended / tally.rounds,
    }
