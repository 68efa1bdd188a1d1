"""Where everyone sits, as one viewer sees the table: play goes up the left and down the right."""

from dataclasses import dataclass

from games.rules.words import listed
from games.storage.snapshot import Snapshot

# How many people sit down each side, by how many there are besides the viewer. The rest sit across.
_ON_A_FLANK = (0, 0, 0, 1, 1, 2, 2, 2, 2)


@dataclass(frozen=True, slots=True)
class Place:
    """A person's place, or the mat where a team lays its cards."""

    name: str
    side: int
    seat: int | None = None
    team: int | None = None  # Counted from the viewer's own. None where nobody has a partner.
    is_partner: bool = False


@dataclass(frozen=True, slots=True)
class Seating:
    own: Place | None
    left: tuple[Place, ...]  # Each of these three is in playing order.
    across: tuple[Place, ...]
    right: tuple[Place, ...]
    mats: tuple[Place, ...]  # Of the other teams.

    @property
    def others(self) -> tuple[Place, ...]:
        return self.left + self.across + self.right


def seating(snapshot: Snapshot, viewer: int | None) -> Seating:
    sides, names = snapshot.sides, [player.name for player in snapshot.players]
    side_of = {seat: side for side, seats in enumerate(sides) for seat in seats}
    own = None if viewer is None else side_of[viewer]
    has_teams = len(sides) < len(names)

    def team(side: int) -> int | None:
        return (side - (own or 0)) % len(sides) if has_teams else None

    def place(seat: int) -> Place:
        side = side_of[seat]
        return Place(names[seat], side, seat, team(side), side == own and seat != viewer)

    def owners(side: int) -> str:
        is_only_rival = viewer is not None and len(sides) == 2
        return "Other team" if is_only_rival else listed([names[seat] for seat in sides[side]])

    order = [place((seat + (viewer or 0)) % len(names)) for seat in range(len(names))]
    others = order if viewer is None else order[1:]
    flank = _ON_A_FLANK[len(others)]
    rivals = dict.fromkeys(it.side for it in others if has_teams and it.side != own)
    return Seating(
        own=None if viewer is None else order[0],
        left=tuple(others[:flank]),
        across=tuple(others[flank : len(others) - flank]),
        right=tuple(others[len(others) - flank :]),
        mats=tuple(Place(owners(side), side, team=team(side)) for side in rivals),
    )
