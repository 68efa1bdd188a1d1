"""What a club's own page shows."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch

from clubs.models import Club, ClubGame, Dated, Member, Season, Source
from clubs.presenters import past_games, season_page
from games.catalogue import GAMES
from games.forms.rules import sizes_for
from games.models import Seat, Status, Table
from games.rules import glossary, house_rules
from games.rules.game import AnyGame

MOST_TABLES = 60
LEADERS = 5
LAST_GAMES = 3


@dataclass(frozen=True)
class OpenTable:
    table: Table
    names: list[str]
    free: int
    is_own: bool


@dataclass(frozen=True)
class Offer:
    """A game, as this club plays it."""

    game: AnyGame
    rules_name: str
    differences: list[str]
    sizes: list[int]
    size: int


def contents(me: Member) -> dict[str, Any]:
    club = me.club
    season = club.seasons.get(closed_at=None)
    boards = season_page.boards(season)
    last_games = _last_games(club)
    return {
        **tables(me),
        "last_games": past_games.shown(last_games),
        "plays_real_cards": any(it.source != Source.TABLE for it in last_games)
        or club.nights.filter(real_cards=True).exists(),
        "offers": [_offer(club, game) for game in GAMES.values()],
        "season": season,
        "leaders": [(it.game, _leaders(it, season)) for it in boards],
        "is_new": me.is_organiser and club.members.count() == 1,
    }


def tables(me: Member) -> dict[str, Any]:
    """The club's unfinished tables, newest first."""
    going = Table.objects.unfinished().filter(of_club__club=me.club_id).order_by("-pk")
    seated = going.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    known = dict(me.club.members.exclude(user=None).values_list("user", "name"))
    return {"tables": [_open_table(table, me, known) for table in seated[:MOST_TABLES]]}


def _last_games(club: Club) -> list[ClubGame]:
    """The latest games that count, in any season. An import with no dates has no latest."""
    counted = ClubGame.objects.filter(season__club=club, void_reason="", unopposed=False)
    return list(counted.exclude(dated=Dated.NO).order_by("-played_at", "-pk")[:LAST_GAMES])


def _leaders(board: season_page.Board, season: Season) -> list[tuple[season_page.Line, str]]:
    return [(it, it.told_by(season.measure)) for it in board.lines[:LEADERS] if it.place]


def _open_table(table: Table, me: Member, known: dict[Any, str]) -> OpenTable:
    seats = table.seats.all()
    is_waiting = table.status == Status.WAITING
    return OpenTable(
        table=table,
        names=[known.get(seat.user_id, seat.name) for seat in seats],
        free=table.size - len(seats) if is_waiting else sum(seat.vacated for seat in seats),
        is_own=any(seat.user_id == me.user_id for seat in seats),
    )


def _offer(club: Club, game: AnyGame) -> Offer:
    rules = club.rules_for(game.key)
    options = game.load_options(rules["options"])
    sizes = sizes_for(game, options)
    size = game.usual_seats if game.usual_seats in sizes else sizes[0]
    differences = house_rules.differences(game, options, glossary.of(game, rules["words"]))
    return Offer(game, rules["name"], differences, sizes, size)
