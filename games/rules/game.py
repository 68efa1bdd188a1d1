"""What the rest of the product needs of a game's rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypedDict, TypeVar

from games.rules.counter import Counter
from games.rules.glossary import Glossary, Wording
from games.rules.interview import Section
from games.rules.sheet import Part

Json = dict[str, Any]

Options = TypeVar("Options")
State = TypeVar("State")
View = TypeVar("View")


class IllegalMove(Exception):
    """A move that the rules refuse. Its text is a sentence for the player."""


class MalformedMove(IllegalMove):
    """Something that is not shaped like a move of this game at all."""


class InvalidOptions(Exception):
    """House rules that cannot be played. Its text says why, in plain words."""


@dataclass(frozen=True)
class Rule:
    """One house rule, as a form or a page presents it. Any of its texts may be a `Phrase`."""

    key: str
    group: str
    label: str
    help: str
    changed: str  # A sentence for a table that departs from the default; {} is its value.
    kind: Literal["flag", "number", "numbers"]
    allowed: Sequence[int] = ()
    in_plain_view: bool = False  # Every host decides it, so it is not behind "Change the rules".
    # For a flag that Play now offers in place: the option without which it has no effect.
    in_play_now_with: str = ""
    by_round: str = ""  # If the number may be a list, one for each round: `changed` for a list.
    may_be_off: bool = False  # Besides what is `allowed`, a number may be 0 and a list empty.
    # False for a rule that early readers of records do not know: it is written only if changed.
    always_recorded: bool = True
    # Given all the options, returns a replacement for `changed` where that would be wrong.
    changed_under: Callable[[Any], str] | None = None


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    about: str
    options: Mapping[str, Any]
    words: Mapping[str, str] = field(default_factory=dict)  # See `glossary.Words`.


class ScoreLine(TypedDict):
    label: str
    points: int


class Details(TypedDict):
    """What every game says of a finished round; each adds keys of its own. It is stored as JSON."""

    ending: str  # Why it ended, in a word of the game's own.
    seat: int | None  # Who ended it, if anyone did.
    hands: list[Json]  # By seat, as `Game.revealed` returns them.
    lines: list[list[ScoreLine]]  # By side: how its score was made.


@dataclass(frozen=True)
class Result:
    """How a round ended."""

    scores: tuple[int, ...]  # By side.
    details: Details


class Game(Protocol[Options, State, View]):
    """A game's rules: pure functions on frozen, hashable values. Moves are JSON, as in a record."""

    key: str
    name: str
    short_name: str = ""  # For a link, where `name` is long.
    about: str
    rules: Sequence[Rule]
    presets: Sequence[Preset]  # The first is the default rules.
    wordings: Sequence[Wording] = ()  # The words that a set of rules may choose.
    counter: Counter[Options] = Counter()  # For the score pad.
    usual_seats: int
    daily_rounds: int = 1  # How many the daily deal has: about ten minutes' play.
    lowest_wins: bool
    state_shape: int  # Goes up whenever `dump_state` changes shape.

    def load_options(self, raw: object) -> Options:
        """Fill in the defaults. Raises InvalidOptions."""

    def dump_options(self, options: Options) -> Json:
        """Every option, resolved."""

    def check_seats(self, options: Options, seats: int) -> None:
        """Raises InvalidOptions unless this many can play by these rules."""

    def interview(self, answers: Json, seats: int, glossary: Glossary) -> Sequence[Section]:
        """A question for each rule that is not in plain view. With none, the rules' labels serve.

        `answers` has an allowed value for every rule, but they may not yet agree with each other.
        """
        return ()

    def sheet(self, options: Options, glossary: Glossary) -> Sequence[Part]:
        """The whole game on one page. With none, the page lists the house rules."""
        return ()

    def rounds(self, options: Options) -> int:
        """How many rounds a game has. With a `target`, the most that it can have."""

    def target(self, options: Options) -> int | None:
        """The total that ends the game, once a round leaves any side with it."""
        return None

    def sides(self, options: Options, seats: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""

    def deal(self, options: Options, *, seats: int, number: int, starter: int, seed: str) -> State:
        """The start of round `number`.

        A game with a `target` is also passed `totals`: the score so far, by side.
        """

    def clean_move(self, raw: object) -> Json:
        """The move with only the keys that the format knows. Raises MalformedMove."""

    def apply(self, state: State, move: object) -> State:
        """Raises IllegalMove. Seat and turn are checked first."""

    def turn(self, state: State) -> int | None:
        """The seat that must act now, or None once the round is over."""

    def whose_turn(self, state: State) -> int | None:
        """The seat whose turn is under way. It is `turn`, unless it waits for another's answer."""
        return self.turn(state)

    def view(self, state: State, seat: int | None) -> View:
        """What `seat` may know. None is a spectator."""

    def redeal(self, view: View, events: Sequence[Json], seed: str) -> State | None:
        """A full state that gives this view, with all that the viewer has not seen dealt anew.

        `events` are all of the round's so far. `seed` settles the deal, and is the state's own.
        None is a game that cannot do this.
        """
        return None

    def revealed(self, state: State) -> tuple[Json, ...]:
        """Each seat's hidden cards, for stepping through a finished round."""

    def event(self, before: View, move: Json, after: View) -> Json:
        """A clean move with what everyone saw it do, worked out from a spectator's views."""

    def result(self, state: State) -> Result:
        """The round's result. Call it only once the round is over."""

    def round_winners(self, result: Result) -> Sequence[int]:
        """The sides that won the round, which may be none. By default, those that scored best."""
        best = (min if self.lowest_wins else max)(result.scores)
        return [side for side, score in enumerate(result.scores) if score == best]

    def dump_state(self, state: State) -> Json:
        """The state as JSON, without the options and the seed, which are stored separately."""

    def load_state(self, options: Options, seed: str, data: Json) -> State: ...


AnyGame = Game[Any, Any, Any]
