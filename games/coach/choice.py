"""A decision in a game-independent form, for the coach to evaluate."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from games.rules.game import Json


class Choice(ABC):
    """A move beside the others that deserved a thought. Each is known by its place in `moves`.

    Its words are patterns for a `Phrase`.
    """

    index: int
    moves: Sequence[Json]  # The one that was made, then at least one other.
    blameless: bool  # Never called a mistake, as when it matches the hint.
    slip = False  # It breaks a rule of thumb, so any certain cost is reported.
    dealing: int  # The cost of one deal and one play-out, measured in turns.
    playing: int

    @abstractmethod
    def play_out(self, places: Sequence[int], rng: Random) -> list[float]:
        """Deals the unseen cards once. For each move, the lead over the average rival after it."""

    @abstractmethod
    def name(self, place: int) -> str:
        """`discard the five of hearts`."""

    @abstractmethod
    def facts(self, good: int, bad: int) -> list[str]:
        """Sentences about visible facts that favour one move over another, strongest first."""
