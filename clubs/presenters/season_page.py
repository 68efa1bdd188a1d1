"""A season's standings, for its page, for paper and for a spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from django.db.models import F
from django.db.models.functions import Coalesce

from clubs.models import Club, Measure, Member, Season
from clubs.selectors import tallies
from clubs.selectors.import_plans import Plan
from clubs.standings import BY_SCORE, Standing, Totals, combined
from core import person_names
from core.numbers import points
from games.catalogue import GAMES
from games.rules.game import AnyGame

COLUMNS = (
    (Measure.GAMES, "Games"),
    (Measure.WINS, "Wins"),
    (Measure.SHARE, "% won"),
    (Measure.AVERAGE, "Average"),
    (Measure.BEST, "Best"),
)
NO_FIGURE = "–"
# The most lines that fit one sheet of paper, for each of the layouts in `print.css`.
_PAPER = ((26, "roomy"), (55, "close"), (130, "two-up"))


@dataclass(frozen=True, slots=True)
class Line:
    member_id: int
    name: str
    standing: Standing
    is_merged: bool = False  # Two members in the closed standings have since been merged.

    @property
    def place(self) -> int | None:
        return self.standing.place

    @property
    def figures(self) -> tuple[int, int, float, float | None, int | None]:
        """In the order of `COLUMNS`."""
        it = self.standing.tally
        average = None if it.average is None else tenths(it.average)
        return it.games, it.wins, tenths(100 * it.share), average, it.best

    @property
    def cells(self) -> list[str]:
        games, wins, share, average, best = self.figures
        scores = [
            NO_FIGURE if average is None else f"{average:,.1f}".replace("-", "−"),
            NO_FIGURE if best is None else points(best),
        ]
        return [points(games), points(wins), f"{share:g}", *scores]

    def told_by(self, measure: str) -> str:
        """The figure by which this line was ranked."""
        games, wins, share, average, best = self.cells
        return {
            Measure.GAMES: f"played {games}",
            Measure.WINS: f"won {wins} of {games}",
            Measure.SHARE: f"won {share}%",
            Measure.AVERAGE: f"average {average}",
            Measure.BEST: f"best {best}",
        }[Measure(measure)]


@dataclass(frozen=True)
class Board:
    game: AnyGame
    lines: list[Line]
    by_score: bool = False  # Ranked by score, so only full games count.

    @property
    def leaders(self) -> list[str]:
        return [line.name for line in self.lines if line.place == 1]

    @property
    def merged(self) -> list[str]:
        return [line.name for line in self.lines if line.is_merged]

    @property
    def has_shortened_games(self) -> bool:
        return any(line.standing.tally.shortened for line in self.lines)

    @property
    def paper(self) -> str:
        return next((name for most, name in _PAPER if len(self.lines) <= most), "three-up")


def tenths(figure: Fraction) -> float:
    """Round to one decimal place, with halves away from zero."""
    return floor(abs(figure) * 10 + Fraction(1, 2)) * (-1 if figure < 0 else 1) / 10


def boards(season: Season) -> list[Board]:
    """The season's standings for each kind of game played in it."""
    return _boards(season, tallies.of_season(season), _people(season.club_id))


def boards_with(season: Season, plan: Plan) -> list[Board]:
    """The standings that an import would give. The season and the new people may be unsaved."""
    before = tallies.of_season(season) if season.pk else {}
    after = {}
    for key, its in plan.tallies().items():
        parts = defaultdict(list)
        for tally in [*before.get(key, []), *its]:
            parts[tally.member_id].append(tally)
        lowest_wins = GAMES[key].lowest_wins
        after[key] = [
            combined(it, member_id=pk, lowest_wins=lowest_wins) for pk, it in parts.items()
        ]
    people = _people(season.club_id) | {pk: (pk, name) for pk, name in plan.new_names.items()}
    return _boards(season, after, people, plan)


def _boards(
    season: Season,
    played: dict[str, list[Totals]],
    people: dict[int, tuple[int, str]],
    plan: Plan | None = None,
) -> list[Board]:
    found = []
    for key, its in played.items():
        by_name = sorted(its, key=lambda it: person_names.order(people[it.member_id][1]))
        ranked = tallies.ranked(season, key, by_name, plan.counted_games(key) if plan else ())
        lines = _lines(GAMES[key], ranked, people)
        found.append(Board(GAMES[key], lines, season.measure in BY_SCORE))
    return found


def roll_of_honour(club: Club) -> list[tuple[Season, list[tuple[AnyGame, list[str]]]]]:
    """Every season with its champions, the latest first."""
    people = _people(club.pk)
    return [
        (
            season,
            [
                (game, [*dict(people[pk] for pk in ids).values()])
                for key, game in GAMES.items()
                if (ids := season.champions.get(key))
            ],
        )
        for season in club.seasons.defer("final").order_by(
            F("closed_at").desc(nulls_first=True), "-pk"
        )
    ]


def spreadsheet(board: Board) -> Iterator[list[object]]:
    yield ["Place", "Name", *(label.replace("%", "Percent") for _, label in COLUMNS)]
    for line in board.lines:
        yield [line.place, line.name, *line.figures]


def _lines(game: AnyGame, ranked: list[Standing], people: dict[int, tuple[int, str]]) -> list[Line]:
    """The lines of the standings.

    Members merged since the season closed share one line, at the better place. Nobody else moves.
    """
    by_person: dict[tuple[int, str], list[Standing]] = {}
    for standing in ranked:
        by_person.setdefault(people[standing.tally.member_id], []).append(standing)
    sharing = Counter(its[0].place for its in by_person.values())
    lines = []
    for (pk, name), its in by_person.items():
        tally = combined([it.tally for it in its], member_id=pk, lowest_wins=game.lowest_wins)
        place = its[0].place
        is_shared = place is not None and sharing[place] > 1
        standing = Standing(tally, place, is_shared, its[0].decided_by)
        lines.append(Line(pk, name, standing, is_merged=len(its) > 1))
    return lines


def _people(club_id: int) -> dict[int, tuple[int, str]]:
    """A closed season may name a place that has since been merged into another."""
    rows = Member.objects.filter(club=club_id).values_list(
        "pk", Coalesce("merged_into__pk", "pk"), Coalesce("merged_into__name", "name")
    )
    return {pk: (now, name) for pk, now, name in rows}
