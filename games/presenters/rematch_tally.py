"""The evening's tally: who has won the games that rematches have chained together."""

from collections import Counter
from dataclasses import dataclass

from games.models import GameResult, Status, Table
from games.storage.snapshot import Snapshot

LONGEST_CHAIN = 100


@dataclass(frozen=True)
class Wins:
    games: int
    wins: list[tuple[str, int]]  # Most wins first.


def tally(table: Snapshot) -> Wins | None:
    """The tally, or None unless this is a rematch. Past winners stay on it even if they left."""
    if table.rematch_of_id is None:
        return None
    played = _earlier(table) + ([table.id] if table.status == Status.FINISHED else [])
    wins = Counter(dict.fromkeys([(it.user_id, it.name) for it in table.players], 0))
    won = GameResult.objects.filter(table__in=played, won=True).select_related("user")
    wins.update((it.user_id, table.known_as.get(it.user_id, it.name)) for it in won)
    return Wins(len(played), [(name, count) for (_, name), count in wins.most_common()])


def _earlier(table: Snapshot) -> list[int]:
    chain: list[int] = []
    previous = table.rematch_of_id
    while previous and len(chain) < LONGEST_CHAIN:
        chain.append(previous)
        previous = Table.objects.values_list("rematch_of", flat=True).get(pk=previous)
    return chain
