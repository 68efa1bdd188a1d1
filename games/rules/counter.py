"""Counting a round that was played with real cards: what to ask for, and what it comes to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from games.rules.glossary import USUAL, Glossary

Options = TypeVar("Options")
Line = tuple[str, int]  # A label and its points.

MOST_POINTS = 999_999


@dataclass(frozen=True)
class Box:
    """One number to enter for a side. A `count` has a stepper, and only a `score` has a sign."""

    key: str
    label: str
    kind: Literal["count", "points", "score"] = "count"
    group: str = ""
    hint: str = ""
    most: int = MOST_POINTS
    needed: bool = False  # If not needed, an empty box counts as 0.


@dataclass(frozen=True)
class Way:
    """A set of boxes that gives a side's score."""

    key: str
    name: str
    boxes: Sequence[Box]
    asks_ending: bool = True


@dataclass(frozen=True)
class Ending:
    """How to ask who ended a round, and how to tell of it."""

    question: str
    nobody: str
    deed: str  # What they did, worded to follow a name.


@dataclass(frozen=True)
class Sitting(Generic[Options]):
    """Who is playing which round, by what rules."""

    options: Options
    sides: Sequence[Sequence[int]]  # The seats of each side.
    number: int = 0
    totals: Sequence[int] | None = None  # By side, before this round, if they are known yet.
    glossary: Glossary = USUAL

    @property
    def seats(self) -> int:
        return sum(map(len, self.sides))


@dataclass(frozen=True)
class Counted:
    """What was entered for a round."""

    way: str
    ended_by: int | None  # A seat.
    # For each side, the number in every box of the chosen `Way`.
    sides: Sequence[Mapping[str, int]]


@dataclass(frozen=True)
class Doubt:
    """Why an entered round is impossible."""

    text: str
    side: int | None = None


@dataclass(frozen=True)
class Reminder:
    """Something to know before a round is played."""

    label: str
    values: Sequence[str]  # One for everybody, or one for each side.


JUST_THE_SCORE = Way(
    "score", "Just the score", [Box("score", "Score", "score", needed=True)], asks_ending=False
)


class Counter(Generic[Options]):
    """A score pad's arithmetic. This base takes typed scores; a game's subclass computes them."""

    ending = Ending("Who ended the round?", "Nobody", "ended it")

    def ways(self, sitting: Sitting[Options]) -> Sequence[Way]:
        """The ways to enter a score, the usual one first. They are the same in every round."""
        return [JUST_THE_SCORE]

    def lines(self, sitting: Sitting[Options], counted: Counted) -> list[list[Line]]:
        """By side, how its score is made."""
        return [[("Score", side["score"])] for side in counted.sides]

    def doubts(self, sitting: Sitting[Options], counted: Counted) -> Iterator[Doubt]:
        """Why this round is impossible. Empty for any round that the rules could produce."""
        return iter(())

    def total_doubts(
        self, sitting: Sitting[Options], totals: Sequence[int], rounds: int
    ) -> Iterator[Doubt]:
        """Why a game of at most `rounds` rounds cannot end with these totals."""
        return iter(())

    def reminders(self, sitting: Sitting[Options]) -> Iterator[Reminder]:
        return iter(())
