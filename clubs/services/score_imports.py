"""Importing a club's past scores, and undoing an import."""

from dataclasses import astuple
from datetime import datetime, time

from django.db.models import ForeignObjectRel, QuerySet
from django.utils import timezone

from accounts.models import User
from clubs import standings
from clubs.lists.grid import Grid
from clubs.models import (
    Club,
    ClubGame,
    Dated,
    Member,
    Rating,
    Recipient,
    Result,
    ScoreImport,
    Season,
    Source,
)
from clubs.models.season import LONGEST_REASON
from clubs.selectors import import_plans, tallies
from clubs.selectors.import_plans import Plan
from clubs.services import admission, locks, seasons, stored_ratings
from clubs.services.roster_imports import UNSETTLED
from core.errors import Refused
from games.catalogue import GAMES
from games.rules.standings import ranks

MOST_IMPORTED_GAMES = 20_000
_IDS_AN_IMPORT = 100_000  # An imported game's `source_id` is made from its import's id.


def save(*, club_id: int, user: User, grid: Grid, season: Season) -> Plan:
    """Import into the open season, or into an unsaved one, which becomes a closed season.

    What the club has already is left out, so a second tap adds nothing.
    """
    with locks.organising(club_id, user) as club:
        plan = import_plans.plan(club, grid)
        if not plan.review.is_settled:
            raise Refused(UNSETTLED)
        if not plan.games and not plan.lines:
            return plan
        check_season(club, plan, season)
        kept = ClubGame.objects.filter(season__club=club, source=Source.SHEET).count()
        if kept + len(plan.games) > MOST_IMPORTED_GAMES:
            raise Refused(f"A club can import {MOST_IMPORTED_GAMES:,} games in all.")
        added = _add_members(club, plan)
        if is_new := season.pk is None:
            _save_closed(club, plan, season)
        batch = ScoreImport.objects.create(season=season, made_season=is_new, added_members=added)
        _add_games(club, plan, batch)
        stored_ratings.outdate(club)
        return plan


def check_season(club: Club, plan: Plan, season: Season) -> None:
    if season.pk is None:
        if club.seasons.filter(name__iexact=season.name).exists():
            raise Refused(f"The club has a season called {season.name}. Choose another name.")
        seasons.check_room(club)
    elif season.pk != locks.open_season(club).pk:
        raise Refused("That season is closed, and stays as it was.")
    elif plan.is_totals:
        raise Refused("Totals make a past season of their own. Choose that, and name it.")


def undo(*, club_id: int, user: User, import_id: int) -> None:
    """Take back an import's games, its season, and the people whom nothing else has used since."""
    with locks.organising(club_id, user) as club:
        batch = ScoreImport.objects.filter(season__club=club, pk=import_id).first()
        if batch is None:
            return
        if batch.season.closed_at and not batch.made_season:
            raise Refused("That season is closed, and stays as it was.")
        (batch.season if batch.made_season else batch).delete()
        _unused(club, batch.added_members).delete()
        stored_ratings.outdate(club)


def _add_members(club: Club, plan: Plan) -> list[int]:
    admission.check_room_for_members(club, len(plan.new_names))
    ids = {key: club.members.create(name=name).pk for key, name in plan.new_names.items()}
    for name, player in plan.players.items():
        if isinstance(player, int):
            plan.players[name] = ids.get(player, player)
    return list(ids.values())


def _save_closed(club: Club, plan: Plan, season: Season) -> None:
    for game, its in plan.tallies().items():
        season.final[game] = [astuple(tally) for tally in its]
        ranked = tallies.ranked(season, game, its, plan.counted_games(game))
        season.champions[game] = standings.leaders(ranked)
    days = [datetime.combine(it, time(12), club.zone) for it in plan.days] or [timezone.now()]
    season.club, season.began_at, season.closed_at = club, days[0], days[-1]
    season.save()


def _add_games(club: Club, plan: Plan, batch: ScoreImport) -> None:
    """An undated game is put at its season's start, or before all else if the season is past."""
    start = batch.season.began_at
    if batch.made_season and not plan.days:
        start = min(club.seasons.values_list("began_at", flat=True))
    rows = ClubGame.objects.bulk_create(
        ClubGame(
            season=batch.season,
            imported=batch,
            game=game.kind,
            source=Source.SHEET,
            source_id=batch.pk * _IDS_AN_IMPORT + number,
            played_at=datetime.combine(game.day, time(12), club.zone) if game.day else start,
            dated=Dated.DAY if game.day else Dated.NO,
            shortened=game.shortened,
            void_reason=game.void_reason[:LONGEST_REASON],
        )
        for number, game in enumerate(plan.games)
    )
    results = []
    for row, game in zip(rows, plan.games, strict=True):
        places = ranks(GAMES[game.kind], [it.total for it in game.sides])
        for number, (side, place) in enumerate(zip(game.sides, places, strict=True)):
            for player in map(plan.players.__getitem__, side.players):
                who = {"member_id" if isinstance(player, int) else "name": player}
                results.append(Result(game=row, side=number, total=side.total, place=place, **who))
    Result.objects.bulk_create(results)


def _unused(club: Club, ids: list[int]) -> QuerySet[Member]:
    finals = club.seasons.values_list("final", flat=True)
    ranked = {tally[0] for final in finals for its in final.values() for tally in its}
    found = club.members.filter(pk__in=set(ids) - ranked, user=None, phone="", email="")
    for link in Member._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model not in (Rating, Recipient):
            users = link.related_model._base_manager.filter(**{f"{link.field.name}__in": ids})
            found = found.exclude(pk__in=users.values(link.field.name))
    return found.filter(merged_into=None)
