"""What the table page needs of each game."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from games.catalogue import SCREENS
from games.rules.cards import Card, Cards
from games.rules.game import Json
from games.rules.glossary import USUAL, Glossary
from games.screens.choices import Choice, Preview
from games.screens.meanings import Meaning

View = TypeVar("View", contravariant=True)

# The cache size for each kind of region: a few for every table that a process can serve.
REMEMBERED = 4096

FACE_DOWN = ""

# From where, to where, and which cards. A place is "stock", "pile" or "seat", and any other name
# stands for what the side has laid.
Flight = tuple[str, str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Story:
    """A move, as everyone at the table saw it."""

    text: str
    flights: Sequence[Flight] = ()
    cheer: str = ""  # A few words, when there is something to celebrate.
    said: str = ""  # What the mover says aloud, in a bubble.


@dataclass(frozen=True, slots=True)
class Instruction:
    """A move that could be made, in the words that would tell someone to make it."""

    text: str
    cards: Sequence[str] = ()  # Those that it plays.


class Screen(Protocol[View]):
    """Pure functions of a view. They return HTML, unless they say that it is text.

    Any string that no template drew is escaped. `details` is the game's own kind of `Details`.
    """

    classes: str  # CSS classes for the element that encloses this game.
    stylesheet: str = ""  # A static file's path. It is loaded after the shared ones.
    more_stylesheets: tuple[str, ...] = ()
    laid_name: str = "cards on the table"  # Text to follow "Your".
    # The table's words. `screen_of` sets them on a copy, so a memo must be keyed by them.
    glossary: Glossary = USUAL

    def round_note(self, view: View) -> str:
        """Text to follow "Round 2 of 4"."""

    def opening(self, view: View, names: tuple[str, ...]) -> str:
        """Text: any news of the deal itself. It stays the same all through a round."""
        return ""

    def briefing(self, view: View, names: tuple[str, ...]) -> Sequence[str]:
        """Sentences of text: what this round asks for, which another may not."""
        return ()

    def meanings(self, options: Any, /) -> Sequence[Meaning]:
        """Text: the terms that a beginner can tap, as these rules have them."""
        return ()

    def card_points(self, options: Any, /) -> Mapping[Card, int]:
        """What a beginner can have shown on each card."""
        return {}

    def holding(self, view: View, seat: int) -> str:
        """What everyone knows of a seat's cards."""

    def laid(self, view: View, side: int, *, own: bool) -> str:
        """What a side has on the table. A player's own are targets."""

    def worth(self, view: View, side: int) -> int:
        """The points that a side has on the table so far."""
        return 0

    def piles(self, view: View) -> str: ...

    def hand(self, view: View) -> str: ...

    def fresh(self, view: View) -> Cards | None:
        """The cards to mark as new, or None to mark whichever a move brings."""

    def goal(self, view: View, names: tuple[str, ...]) -> str:
        """How near the player is to ending the round."""

    def buttons(self, view: View) -> str: ...

    def prompt(self, view: View) -> str:
        """Text: what to do next, on the player's own turn."""

    def question(self, view: View) -> str:
        """Text: what the player on turn has asked, while another seat must answer."""
        return ""

    def preview(self, view: View, choice: Choice) -> Preview: ...

    def show(self, view: View, move: Json) -> tuple[Choice, str]:
        """The choice that prepares a move, and the target that would then make it."""

    def instruction(self, view: View, move: Json) -> Instruction:
        """Describe a move for the coach's page, revealing nothing that making it would show."""
        return Instruction("", self.show(view, move)[0].selected)

    def story(self, event: Json, name: str, /) -> Story: ...

    def moment(self, event: Json, /) -> str:
        """Text: a few words to follow the mover's name, if a review should stop at this move."""
        return ""

    def ending(self, details: Any, names: tuple[str, ...]) -> str:
        """Text: why a round ended."""

    def left_on_the_table(self, details: Any, side: int) -> str:
        """What a side had laid when the round ended."""

    def verdict(self, details: Any, seat: int) -> tuple[str, str]:
        """Text for a seat's badge in a round's result, and its tone: "gold", "bad" or nothing."""


AnyScreen = Screen[Any]


def screen_of(key: str, glossary: Glossary = USUAL) -> AnyScreen:
    """The game's screen, in a table's own words."""
    if glossary == USUAL:
        return SCREENS[key]
    screen = copy(SCREENS[key])
    screen.glossary = glossary
    return screen
