"""What a season's games add up to."""

from collections.abc import Sequence
from functools import cache

from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from clubs import ranking, standings
from clubs.models import Result, Season
from clubs.models.season import SCORE_LEFT_OUT
from clubs.selectors import night_results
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


def ranked(
    season: Season, game: str, tallies: list[standings.Totals], unsaved: Sequence[ranking.Game] = ()
) -> list[standings.Standing]:
    """Ranking an open season also fills its `final_meetings`, which closing it saves.

    They are kept since the results of members who are merged later no longer tell them apart.
    `unsaved` are games that `tallies` include and the database does not have yet.
    """
    lowest_wins, kept = GAMES[game].lowest_wins, season.final_meetings

    @cache
    def played() -> list[ranking.Game]:
        results = Result.objects.counted().filter(game__season=season.pk or 0, game__game=game)
        return [*night_results.games(results).values(), *unsaved]

    def meetings(tied: Sequence[int]) -> dict[int, int]:
        if season.closed_at:
            return {it: kept.get(game, {}).get(str(it), 0) for it in tied}
        found = ranking.between(tied, played(), lowest_wins=lowest_wins)
        kept.setdefault(game, {}).update({str(pk): it for pk, it in found.items()})
        return found

    return standings.rank(
        tallies,
        measure=season.measure,
        least_games=season.least_games,
        lowest_wins=lowest_wins,
        tie_breaks=season.tie_breaks,
        meetings=meetings,
    )
