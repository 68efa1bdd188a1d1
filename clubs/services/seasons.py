"""A season's terms, and its end."""

from dataclasses import astuple

from django.utils import timezone

from accounts.models import User
from clubs import standings
from clubs.models import Club, Season
from clubs.selectors import tallies
from clubs.services import locks
from core.errors import Refused

MOST_SEASONS = 500


def configure(
    *,
    club_id: int,
    user: User,
    season_id: int,
    name: str,
    measure: str,
    least_games: int,
    tie_breaks: list[str],
) -> None:
    with locks.organising(club_id, user) as club:
        season = _still_open(club, season_id)
        season.name, season.measure, season.least_games = name, measure, least_games
        season.tie_breaks = tie_breaks
        season.save()


def close(*, club_id: int, user: User, season_id: int, next_name: str) -> None:
    """Name the champions, freeze the standings, and begin the next season on the same terms."""
    with locks.organising(club_id, user) as club:
        season = _still_open(club, season_id)
        played = tallies.of_season(season)
        if not played:
            raise Refused("No game counts in this season yet, so there is nothing to close.")
        check_room(club)
        for game, its in played.items():
            season.final[game] = [astuple(tally) for tally in its]
            season.champions[game] = standings.leaders(tallies.ranked(season, game, its))
        season.closed_at = timezone.now()
        season.save()
        club.seasons.create(
            name=next_name,
            measure=season.measure,
            least_games=season.least_games,
            tie_breaks=season.tie_breaks,
        )


def check_room(club: Club) -> None:
    if club.seasons.count() >= MOST_SEASONS:
        raise Refused(f"This club has had {MOST_SEASONS} seasons, which is the most allowed.")


def _still_open(club: Club, season_id: int) -> Season:
    """Find the open season by id, so that a double tap does not close the next one too."""
    season = locks.open_season(club)
    if season.pk != season_id:
        raise Refused("That season is closed, and stays as it was.")
    return season
