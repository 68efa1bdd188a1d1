"""What a player has chosen so far, and what each target would do with it.

The browser knows no rules. It sends the choice, lights what the answer lights, and on a tap does
what the answer says for that target.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from games.rules.cards import Cards
from games.rules.game import IllegalMove, Json


@dataclass(frozen=True, slots=True)
class Choice:
    selected: Cards = ()  # In the order tapped.
    staged: object = None  # The game's own JSON, opaque to the browser, which sends it back.


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    yes: str
    optional: bool = False  # Asked only of players who want to confirm their discards.


@dataclass(frozen=True, slots=True)
class Tap:
    """What a tap on a target does: it is refused, or it leads to a move or a new staging."""

    refused: str = ""
    move: Json | None = None
    staged: Json | None = None  # What is staged afterwards.
    keeps_selection: bool = False
    question: Question | None = None
    lit: bool = False
    takes_cards: bool = False  # The chosen cards go here, so dragging them here does the same.
    # Asked if the cards were dragged, where a drag is ambiguous.
    if_dragged: Question | None = None
    gives_cards: bool = False  # Cards come to the hand, so dragging a card there does the same.
    lifted: Json | None = None  # What is staged while a card is dragged from here to the table.
    skips_suggestion: bool = False  # The page chooses no card straight after this move.


@dataclass(frozen=True, slots=True)
class Preview:
    targets: dict[str, Tap]
    say: str = ""  # Stands in for the prompt.
    staged: Json | None = None  # The staging, less anything that has stopped being possible.
    held: Cards = ()  # The cards of the hand that are staged.
    suggested: Cards = ()  # Cards for the page to select, if none are selected.
    parts: dict[str, str] = field(default_factory=dict)  # HTML, by the id of its place.
    note: str = ""  # Explains any change to staged cards that the player did not make.
    suggestion_yields: bool = False  # Choosing a card replaces the suggested ones.


def attempt(action: Callable[..., Tap], *arguments: object) -> Tap:
    """The action, or the refusal that the rules gave while it was being worked out."""
    try:
        return action(*arguments)
    except IllegalMove as refusal:
        return Tap(refused=str(refusal))
