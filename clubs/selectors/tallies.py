"""What a season's games add up to."""

from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from clubs import standings
from clubs.models import Result, Season
from clubs.models.season import SCORE_LEFT_OUT
from games.catalogue import GAMES


def counted() -> QuerySet[Result]:
    return Result.objects.counted().filter(member__isnull=False)


def of_season(season: Season) -> dict[str, list[standings.Totals]]:
    """The season's totals for each kind of game played in it."""
    if season.closed_at:
        found = {key: [standings.Totals(*it) for it in its] for key, its in season.final.items()}
    else:
        found = added_up(counted().filter(game__season=season))
    return {key: found[key] for key in GAMES if key in found}


def added_up(results: QuerySet[Result]) -> dict[str, list[standings.Totals]]:
    """Each member's totals, by kind of game."""
    full = ~SCORE_LEFT_OUT
    rows = results.values_list("game__game", "member").annotate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        points=Sum("total", filter=full, default=0),
        least=Min("total", filter=full),
        most=Max("total", filter=full),
        shortened=Count("pk", filter=SCORE_LEFT_OUT),
    )
    found: dict[str, list[standings.Totals]] = {}
    for game, member, games, wins, total, least, most, shortened in rows:
        best = least if GAMES[game].lowest_wins else most
        tally = standings.Totals(member, games, wins, total, best, shortened)
        found.setdefault(game, []).append(tally)
    return found


def ranked(season: Season, game: str, tallies: list[standings.Totals]) -> list[standings.Standing]:
    return standings.rank(
        tallies,
        measure=season.measure,
        least_games=season.least_games,
        lowest_wins=GAMES[game].lowest_wins,
    )
