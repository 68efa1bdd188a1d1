"""One member's record in a club, over all its seasons."""

from dataclasses import dataclass

from django.db.models import Count, F, Q

from clubs.models import Member, Rating
from clubs.presenters.season_page import tenths
from clubs.ratings import Skill
from clubs.selectors import tallies
from clubs.standings import Totals
from games.catalogue import GAMES
from games.presenters import chart
from games.rules.game import AnyGame

CHARTED = 20


@dataclass(frozen=True)
class Partner:
    member_id: int
    name: str
    games: int
    wins: int


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    total: int
    won: bool


@dataclass(frozen=True)
class Record:
    game: AnyGame
    tally: Totals
    rating: int | None
    partner: Partner | None
    chart: chart.Chart
    points: list[Point]

    @property
    def average(self) -> str:
        average = self.tally.average
        return "" if average is None else f"{tenths(average):,.1f}".replace("-", "−")


def records(member: Member) -> list[Record]:
    """The member's record in each kind of game that they have played."""
    own = tallies.counted().filter(member=member)
    added_up, in_order = tallies.added_up(own), own.order_by("game__played_at", "game_id")
    played = list(in_order.values_list("game__game", "total", "place"))
    skills = {it.game: Skill(it.mu, it.sigma) for it in Rating.objects.filter(member=member)}
    partners, found = _best_partners(member), []
    for key, game in GAMES.items():
        scores = [(total, place == 1) for its, total, place in played if its == key]
        if not scores or key not in added_up:
            continue
        drawn = chart.of_totals([[total] for total, _ in scores[-CHARTED:]])
        spots = zip(drawn.lines[0][1:], scores[-CHARTED:], strict=True)
        found.append(
            Record(
                game=game,
                tally=added_up[key][0],
                rating=skills[key].rating if key in skills else None,
                partner=partners.get(key),
                chart=drawn,
                points=[Point(*spot, *score) for spot, score in spots],
            )
        )
    return found


def _best_partners(member: Member) -> dict[str, Partner]:
    """By game, the partners with whom they won most. Fewer games played breaks a tie."""
    together = tallies.counted().filter(game__results__member=member, game__results__side=F("side"))
    rows = (
        together.exclude(member=member)
        .values_list("game__game", "member", "member__name")
        .annotate(games=Count("pk"), wins=Count("pk", filter=Q(place=1)))
        .filter(wins__gt=0)
        .order_by("-wins", "games", "member")
    )
    best: dict[str, Partner] = {}
    for game, *partner in rows:
        best.setdefault(game, Partner(*partner))
    return best
