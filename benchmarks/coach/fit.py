"""`python -m benchmarks.coach.fit` prints the coach's `WEIGHTS` for Hand and Foot.

Sketches play whole rounds under every preset. Least squares then fits what each side went on to
gain on the others to what it had more of than they did.
"""

from collections.abc import Iterator
from operator import mul
from random import Random

from games.catalogue import GAMES
from games.hand_and_foot.coach import playout, prospects
from games.hand_and_foot.coach.samples import Sketcher
from games.hand_and_foot.coach.weights import STAGES, WEIGHTS

GAME = GAMES["hand-and-foot"]
ROUNDS = 250  # Of each round of each table.
FAMILY_TABLES = (3, 3, 3, 4)  # Most games are by these rules, so they count for more.
TURNS_BETWEEN = (4, 10)
RIDGE = 30
SWEEPS = 3000


def main() -> None:
    rng = Random("fit")
    rows = [row for it in _starts() for _ in range(ROUNDS) for row in _round(it, rng)]
    *columns, gains = zip(*rows, strict=True)
    weights = _least_squares(columns, gains)
    for place, name in enumerate(WEIGHTS):
        print(f'    "{name}": {tuple(round(it) for it in weights[place :: len(WEIGHTS)])},')


def _starts() -> Iterator[Sketcher]:
    tables = [(GAME.load_options({}), seats) for seats in FAMILY_TABLES]
    for preset in GAME.presets[2:]:
        options = GAME.load_options(dict(preset.options))
        tables.append((options, 2 * options.teams or options.min_players))
    for options, seats in tables:
        for number in range(min(4, GAME.rounds(options))):
            state = GAME.deal(options, seats=seats, number=number, starter=0, seed="0" * 64)
            yield Sketcher(GAME.view(state, None), [])


def _round(sketcher: Sketcher, rng: Random) -> Iterator[list[float]]:
    sketch, seen = sketcher.sketch(rng).copy(), []
    sides = range(len(sketch.spreads))
    while True:
        playout.play_on(sketch, sketch.turns, rng.randint(*TURNS_BETWEEN))
        if sketch.over:
            break
        had = [prospects.features(sketch, side) for side in sides]
        seen.append((prospects.turns_left(sketch), had, prospects.scores_now(sketch)))
    for turns, had, scores in seen:
        gains = [end - it for end, it in zip(prospects.scores_now(sketch), scores, strict=True)]
        for side in sides[1:]:
            more = [prospects.ahead(list(it), side) for it in zip(*had, strict=True)]
            staged = [share * it for share in prospects.blend(turns) for it in more]
            yield [*staged, prospects.ahead(gains, side)]


def _least_squares(columns: list[tuple[float, ...]], targets: tuple[float, ...]) -> list[float]:
    """By Gauss-Seidel sweeps over the normal equations."""
    size = len(WEIGHTS) * len(STAGES)
    half = [
        [sum(map(mul, it, other)) for other in columns[: at + 1]] for at, it in enumerate(columns)
    ]
    gram = [[half[max(row, at)][min(row, at)] for at in range(size)] for row in range(size)]
    wanted, weights = [sum(map(mul, it, targets)) for it in columns], [0.0] * size
    for _ in range(SWEEPS):
        for at, row in enumerate(gram):
            miss = wanted[at] - sum(map(mul, row, weights)) - RIDGE * weights[at]
            weights[at] += miss / (row[at] + RIDGE)
    return weights


if __name__ == "__main__":
    main()
