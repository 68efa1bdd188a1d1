"""Keeping the stored ratings equal to what the results give.

A game that follows all the others is added at once. After any other change every game is rated
again, with no lock held, since that takes a second or two for thousands of games.
"""

from collections import defaultdict
from functools import partial
from itertools import groupby

from django.db import transaction
from django.db.models import F

from clubs import ratings
from clubs.models import Club, ClubGame, Rating, Result
from clubs.services import locks


def add(club: Club, game: ClubGame, results: list[Result]) -> None:
    """Update the ratings with a new game. The caller has locked the club."""
    later = ClubGame.objects.filter(
        season__club=club, game=game.game, played_at__gt=game.played_at
    ).exists()
    if later or club.rated_version != club.results_version:
        outdate(club)
        return
    finishes = [ratings.Finish(it.member_id, it.side, it.place) for it in results]
    members = [it.member_id for it in results if it.member_id]
    stored = Rating.objects.filter(member__in=members, game=game.game)
    skills = {it.member_id: ratings.Skill(it.mu, it.sigma) for it in stored}
    ratings.rate(skills, finishes)
    stored.delete()
    Rating.objects.bulk_create(_rows(game.game, skills))


def outdate(club: Club) -> None:
    """Mark the ratings stale after any other change to results. The caller has locked the club."""
    Club.objects.filter(pk=club.pk).update(results_version=F("results_version") + 1)
    transaction.on_commit(partial(_catch_up_by_id, club.pk), robust=True)


def catch_up(club: Club) -> None:
    """Recompute stale ratings. Pages call it too, in case a restart interrupted an update."""
    if club.rated_version == club.results_version:
        return
    counted = Result.objects.counted().filter(game__season__club=club)
    rows = counted.order_by("game__played_at", "game_id", "pk").values_list(
        "game__game", "game", "member", "side", "place"
    )
    skills: dict[str, dict[int, ratings.Skill]] = defaultdict(dict)
    for (game, _), its in groupby(rows, lambda row: row[:2]):
        ratings.rate(skills[game], (ratings.Finish(*row[2:]) for row in its))
    with transaction.atomic():
        now = locks.lock(club.pk)
        # Otherwise someone else has stored these already, or will store newer ones.
        if now.rated_version != now.results_version == club.results_version:
            Rating.objects.filter(member__club=club).delete()
            Rating.objects.bulk_create(it for key in skills for it in _rows(key, skills[key]))
            Club.objects.filter(pk=club.pk).update(rated_version=club.results_version)


def _catch_up_by_id(club_id: int) -> None:
    for club in Club.objects.filter(pk=club_id):
        catch_up(club)


def _rows(game: str, skills: dict[int, ratings.Skill]) -> list[Rating]:
    return [Rating(member_id=pk, game=game, mu=it.mu, sigma=it.sigma) for pk, it in skills.items()]
