"""What the rest of the product needs of a bot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.rules.game import Json

Events = Sequence[Json]
View = TypeVar("View")


@dataclass(frozen=True)
class Decision:
    move: Json
    reason: str  # One sentence, addressed to whoever holds the cards.


@dataclass(frozen=True)
class Knowledge(Generic[View]):
    """All that a bot is given."""

    view: View
    events: Events  # This round's, as everyone saw them.
    totals: Sequence[int]  # The score sheet before this round, by side.


Bot = Callable[[Knowledge[Any], Random], Decision]

# Explains the strong bot's move from the facts of the position. Called only for hints.
Explainer = Callable[[Knowledge[Any], Json], str]


@dataclass(frozen=True)
class Bots:
    """One game's bots, by level, and the move to fall back on should one of them fail."""

    levels: Mapping[str, Bot]
    plain_move: Callable[[Any], Json]
    explain: Explainer | None = None  # Without one, a hint gives the bot's own short reason.
