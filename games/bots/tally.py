"""The figures of a series of games between bots."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist

from games.bots.match import Match

Z_95 = NormalDist().inv_cdf(0.975)
TICKS_A_SECOND = 10_000


class Tally:
    """Results by seat. Partners each get their side's figures, and a tie splits the win."""

    def __init__(self, sides: Sequence[Sequence[int]]) -> None:
        self.games = self.rounds = 0
        self.rounds_ended = 0  # By a player, and not by the stock running out.
        self._side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
        self._wins = [0.0] * len(sides)
        self._points = [0] * len(sides)
        self._ticks = {seat: Counter[int]() for seat in self._side_of}

    def add(self, match: Match) -> None:
        self.games += 1
        self.rounds += len(match.enders)
        self.rounds_ended += sum(seat is not None for seat in match.enders)
        for side in match.winners:
            self._wins[side] += 1 / len(match.winners)
        for side, total in enumerate(match.totals):
            self._points[side] += total
        for seat, seconds in match.thinking:
            self._ticks[seat][ceil(seconds * TICKS_A_SECOND)] += 1

    def share(self, seat: int) -> float:
        return self._wins[self._side_of[seat]] / self.games

    def interval(self, seat: int) -> tuple[float, float]:
        """Wilson's 95% interval for the share."""
        share, pull = self.share(seat), Z_95**2 / self.games
        middle = (share + pull / 2) / (1 + pull)
        reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    def mean_score(self, seat: int) -> float:
        return self._points[self._side_of[seat]] / self.games

    def slow_decision(self, seat: int) -> float:
        """The seconds within which 99% of a seat's decisions were made."""
        ticks = sorted(self._ticks[seat].elements())
        return ticks[ceil(len(ticks) * 0.99) - 1] / TICKS_A_SECOND if ticks else 0.0
