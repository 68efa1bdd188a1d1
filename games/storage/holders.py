"""Who held each seat when, and so whose a move, a round and a result are. Plain values.

Time is counted in moves: a table's first move is move 0, whatever its round.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from games.models.result import FORMER_PLAYER
from games.rules import standings
from games.rules.game import AnyGame, Result


@dataclass(frozen=True, slots=True)
class Holder:
    name: str
    user_id: int | None = None
    is_bot: bool = False
    deleted: int = 0  # Tells one deleted account from another.


@dataclass(frozen=True, slots=True)
class Span:
    holder: Holder
    first: int
    end: int | None  # The first move that was no longer theirs.


@dataclass(frozen=True, slots=True)
class Holders:
    """Who held one seat, and when. Whenever no person held it, its bot did."""

    bot: Holder
    spans: tuple[Span, ...]

    def at(self, move: int) -> Holder:
        for span in self.spans:
            if span.first <= move and (span.end is None or move < span.end):
                return span.holder
        return self.bot

    @property
    def last(self) -> Holder:
        return self.spans[-1].holder if self.spans and self.spans[-1].end is None else self.bot

    @property
    def changed_hands(self) -> bool:
        return any(span.first or span.end is not None for span in self.spans)

    def until(self, move: int) -> "Holders":
        """The holders as they stood when this move was made."""
        spans = [span for span in self.spans if span.first <= move]
        if spans and (spans[-1].end or 0) > move:
            spans[-1] = replace(spans[-1], end=None)
        return Holders(self.bot, tuple(spans))

    def credited(self, moves: Sequence[int]) -> Holder:
        """Whoever held the seat for most of these moves; on a tie, the later holder."""
        held = {move: self.at(move) for move in moves}
        counts, latest = Counter(held.values()), {holder: move for move, holder in held.items()}
        return max(counts, key=lambda holder: (counts[holder], latest[holder]), default=self.last)


@dataclass(frozen=True, slots=True)
class Share:
    """One holder's part in a finished game."""

    holder: Holder
    position: int
    side: int
    total: int
    credited: bool
    won: bool
    left: bool
    best_round: int | None
    rounds_won: int

    def as_row(self) -> dict[str, Any]:
        """The fields of a `GameResult`."""
        row, holder = asdict(self), self.holder
        del row["holder"]
        return row | {"user_id": holder.user_id, "bot_name": holder.name if holder.is_bot else ""}


def person(tenure_id: int, user_id: int | None, name: str | None) -> Holder:
    return Holder(name, user_id) if name else Holder(FORMER_PLAYER, deleted=tenure_id)


def credited(seats: Sequence[Holders], movers: Sequence[int]) -> list[Holder]:
    """Who gets each seat's result.

    `movers`, each move's seat, may be empty if none changed hands.
    """
    return [
        seat.credited([move for move, mover in enumerate(movers) if mover == position])
        for position, seat in enumerate(seats)
    ]


def shares(
    game: AnyGame,
    sides: Sequence[Sequence[int]],
    seats: Sequence[Holders],
    movers: Sequence[int],
    rounds: Sequence[tuple[int, Result]],
) -> Iterator[Share]:
    """A `Share` for each person, and for a credited bot. `rounds` has each last move and result."""
    totals = standings.totals([it.scores for _, it in rounds], len(sides))
    winners, owners = standings.winners(game, totals), credited(seats, movers)
    best = min if game.lowest_wins else max
    for side, positions in enumerate(sides):
        for position in positions:
            seat, owner = seats[position], owners[position]
            for holder in dict.fromkeys([*(span.holder for span in seat.spans), owner]):
                held = [it for last_move, it in rounds if seat.at(last_move) == holder]
                yield Share(
                    holder=holder,
                    position=position,
                    side=side,
                    total=totals[side],
                    credited=holder == owner,
                    won=holder == owner and side in winners,
                    left=holder != seat.last and not holder.is_bot,
                    best_round=best((it.scores[side] for it in held), default=None),
                    rounds_won=sum(side in game.round_winners(it) for it in held),
                )
