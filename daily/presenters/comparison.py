"""Where two people's play of one deal parted."""

from dataclasses import dataclass
from typing import Any

from daily.selectors import results
from games.models import Round
from games.screens import table as table_screen
from games.selectors import history
from games.storage import store


@dataclass(frozen=True)
class Parting:
    number: int  # The round's.
    at: int  # The moves made in it, counting the first that differed.


def partings(table_id: int, other_id: int) -> list[Parting]:
    """One for each round that the two played differently."""
    found = []
    rounds = zip(results.moves_at(table_id), results.moves_at(other_id), strict=True)
    for number, (ours, theirs) in enumerate(rounds):
        pairs = enumerate(zip(ours, theirs, strict=False), start=1)
        if at := next((at for at, (one, other) in pairs if _gist(one) != _gist(other)), None):
            found.append(Parting(number, at))
    return found


def told(table_id: int, parting: Parting) -> str:
    """The move made at this table, as its log tells it."""
    snapshot, played = (
        store.load(table_id),
        Round.objects.get(table=table_id, number=parting.number),
    )
    [entry] = history.entries_of(snapshot, played, range(parting.at - 1, parting.at))
    return str(table_screen.line(snapshot, entry)["text"])


def _gist(part: Any) -> Any:
    """A move or a part of one, without the order in which a play's `cards` were tapped."""
    if isinstance(part, dict):
        return {key: sorted(it) if key == "cards" else _gist(it) for key, it in part.items()}
    return [_gist(it) for it in part] if isinstance(part, list) else part
