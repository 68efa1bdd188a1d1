"""Final totals that the rules allow, but that look like a slip of the finger. Plain Python."""

from collections.abc import Iterator, Sequence
from statistics import quantiles

from core.numbers import points
from games.rules import progress
from games.rules.game import AnyGame

FEWEST_TO_COMPARE = 2
TOO_FAR = 4  # Times outside the middle half of the usual totals. A digit more or less is ten times.


def queries(
    game: AnyGame, options: object, totals: Sequence[int], usual: Sequence[int]
) -> Iterator[str]:
    """What to ask about one table's totals. `usual` are totals from other tables."""
    if len(set(totals)) == 1:
        yield "Every side has the same total. Was it a tie?"
    target = game.target(options)
    if target and not progress.target_reached(game, options, totals):
        yield f"The game is played to {points(target)}, and no side has that."
    if len(usual) < FEWEST_TO_COMPARE:
        return
    low, _, high = quantiles(usual, method="inclusive")
    for total in dict.fromkeys(totals):
        if total > high * TOO_FAR > 0:
            yield f"{points(total)} is far above the other totals. Has it a digit too many?"
        # Where the lowest total wins, a good game may score next to nothing.
        elif not game.lowest_wins and low > 0 and total < low / TOO_FAR:
            yield f"{points(total)} is far below the other totals. Is a digit missing?"
