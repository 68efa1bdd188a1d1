"""A player's finished games and what they add up to, as far as one viewer may know of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from core import person_names
from games import club_directory
from games.catalogue import GAMES
from games.models import ChatMessage, GameResult, Status, Table, Watcher
from games.rules import standings
from games.rules.game import AnyGame


@dataclass
class Rivalry:
    """Games against one other person, by who finished higher."""

    user_id: int
    name: str
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass
class Career:
    game: AnyGame
    played: int = 0
    won: int = 0
    rounds_won: int = 0
    round_scores: list[int] = field(default_factory=list)  # The best of each game.
    rivals: dict[int, Rivalry] = field(default_factory=dict)

    @property
    def best_round(self) -> int | None:
        """The best round's score.

        None where the lowest wins, since nearly everyone's would be 0.
        """
        return None if self.game.lowest_wins else max(self.round_scores, default=None)

    @property
    def head_to_head(self) -> list[Rivalry]:
        return sorted(self.rivals.values(), key=lambda it: (-it.games, person_names.order(it.name)))


@dataclass(frozen=True)
class PastGame:
    own: GameResult
    partners: list[str]
    opponents: list[str]
    may_open: bool


def may_see(viewer: User, player: User) -> bool:
    """Whether the viewer may see this profile: a shared table or club, or a listed table now."""
    if viewer == player or club_directory.clubs.fellow_members(viewer).filter(user=player).exists():
        return True
    in_sight = (
        _was_at(viewer)
        | Q(pk__in=Watcher.objects.filter(user=viewer, table__spectators=True).values("table"))
        | Q(listed=True, status__in=[Status.WAITING, Status.PLAYING])
    )
    return Table.objects.filter(_was_seen(player), in_sight).exists()


def have_met(viewer: User, player: User) -> bool:
    return Table.objects.filter(_was_at(viewer), _was_seen(player)).exists()


def results(viewer: User, player: User) -> QuerySet[GameResult]:
    """The player's part in each finished game that the viewer may know of, the latest first."""
    in_sight = (Q(listed=True) | _was_at(viewer)) & Q(in_club=False)
    in_sight |= Q(pk__in=club_directory.clubs.tables_of(viewer))
    known = Table.objects.filter(in_sight)
    own = player.results.all() if viewer == player else player.results.filter(table__in=known)
    return own.select_related("table").order_by("-table__ended_at", "-table_id")


def past_games(viewer: User, own: Sequence[GameResult]) -> list[PastGame]:
    tables = [result.table_id for result in own]
    played = set(viewer.results.filter(table__in=tables).values_list("table", flat=True))
    others = _credited(tables)
    return [
        PastGame(
            own=it,
            partners=[one.name for one in others[it.table_id] if _are_partners(it, one)],
            opponents=[one.name for one in others[it.table_id] if one.side != it.side],
            may_open=it.table_id in played,
        )
        for it in own
    ]


def careers(viewer: User, player: User) -> list[Career]:
    """One for each game. Of another player's rivalries, only that with the viewer.

    A game counts for those to whom its seats' results went; a round, for whoever ended it.
    """
    found = {key: Career(game) for key, game in GAMES.items()}
    known = results(viewer, player)
    own, others = list(known), _credited(known.values("table"))
    for result in own:
        career = found[result.table.game]
        career.played += result.credited
        career.won += result.won
        career.rounds_won += result.rounds_won
        career.round_scores += [] if result.best_round is None else [result.best_round]
        for other in others[result.table_id] if result.credited else ():
            if other.side != result.side and viewer.pk in (player.pk, other.user_id):
                _compare(career, result, other)
    return list(found.values())


def _credited(table_ids: Iterable[Any]) -> dict[int, list[GameResult]]:
    found = defaultdict(list)
    for it in GameResult.objects.filter(table__in=table_ids, credited=True).select_related("user"):
        found[it.table_id].append(it)
    return found


def _are_partners(one: GameResult, other: GameResult) -> bool:
    return one.side == other.side and one.position != other.position


def _compare(career: Career, own: GameResult, other: GameResult) -> None:
    if other.user_id is None:
        return
    rival = career.rivals.setdefault(other.user_id, Rivalry(other.user_id, other.name))
    mine, theirs = standings.ranks(career.game, [own.total, other.total])
    rival.ahead += mine < theirs
    rival.behind += mine > theirs
    rival.level += mine == theirs


def _was_seen(user: User) -> Q:
    """The tables that a user was at. One who left a waiting room is traceable only by chat."""
    return _was_at(user) | Q(pk__in=ChatMessage.objects.filter(user=user).values("table"))


def _was_at(user: User) -> Q:
    return Q(pk__in=Table.objects.held_by(user.pk))
