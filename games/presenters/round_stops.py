"""Where the review of a round can jump to. A stop is the number of moves made by then."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from games.models import Round
from games.screens.screen import screen_of
from games.selectors import history
from games.storage.snapshot import Snapshot


@dataclass(frozen=True, order=True)
class Moment:
    at: int
    text: str
    name: str = ""  # The name of the player whom `text` is about.


def own_turns(snapshot: Snapshot, replay: history.Replay, own: Collection[int]) -> list[int]:
    """A stop just before the person's first move in each turn."""
    stops, turn, has_stop = [], None, False
    for at, state in enumerate(replay.states[:-1]):
        if (now := snapshot.game.whose_turn(state)) != turn:
            turn, has_stop = now, False
        if at in own and not has_stop:
            stops.append(at)
            has_stop = True
    return stops


def key_moments(snapshot: Snapshot, played: Round, last: int) -> list[Moment]:
    """A stop just after each move that the game's screen marks as notable."""
    screen = screen_of(snapshot.game.key, snapshot.glossary)
    return [
        Moment(entry.version - played.first_version, text, entry.name)
        for entry in history.entries_of(snapshot, played, range(last))
        if (text := screen.moment(entry.event))
    ]


def jumps(stops: Sequence[int], at: int) -> dict[str, Any]:
    """The nearest stop each way. Where there is none, the jump stays where it is."""
    return {
        "stops": stops,
        "back": max((stop for stop in stops if stop < at), default=at),
        "on": min((stop for stop in stops if stop > at), default=at),
    }
