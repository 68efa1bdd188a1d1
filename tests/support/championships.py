"""Setting championships up, and playing them from paper."""

from datetime import timedelta

from django.utils import timezone

from clubs.models import Championship
from clubs.selectors.championships import Progress
from clubs.services.championships import draws, entries, terms
from clubs.services.nights import schedule, totals
from tests.support.clubs import club_of
from tests.support.nights import SHORT_RULES, organiser_of

USUAL = {
    **{"name": "Spring Cup", "entered_by": "pairs", "system": "swiss", "games": 1},
    **{"knockout": 2, "tie_rule": "ranking", "counts": True},
}


def cup_of(host, count, *, people=None, real_cards=True, game="hand-and-foot", days=1, **chosen):
    """A championship that is on, with this many entries."""
    chosen = terms.Terms(**USUAL | chosen)
    size = 2 if chosen.entered_by == "pairs" else 1
    club = club_of(host, *(people or (f"Member {it}" for it in range(count * size))))
    club.rules = SHORT_RULES
    club.save()
    start = timezone.now() - timedelta(minutes=1)
    plan = schedule.Plan(start.date(), start.time(), game, real_cards)
    night = terms.plan(club_id=club.pk, user=host, plan=plan, terms=chosen, days=days)
    ids = list(club.members.filter(is_organiser=False).order_by("pk").values_list("pk", flat=True))
    for at in range(0, count * size, size):
        entries.enter(night_id=night.pk, user=host, players=ids[at : at + size])
    return night


def progress(night):
    return Progress(Championship.objects.get(night=night))


def draw(night):
    """Gives the new game's tables, each with its two teams."""
    number = night.sittings.count() + 1
    draws.draw(night_id=night.pk, user=organiser_of(night.club), number=number)
    now = progress(night)
    return now.tables(now.sittings[-1])


def score(table, *result):
    night, slip = table.sitting.night, totals.Slip(table.pk, list(result) or None, confirmed=True)
    user = organiser_of(night.club)
    totals.enter(night_id=night.pk, user=user, number=table.sitting.number, slips=[slip])


def play(night):
    """Draw and score a game. The earlier an entry was made, the more it scores."""
    tables, entered = draw(night), sorted(progress(night).entrants)
    for table, teams in tables.items():
        score(table, *(5000 - 100 * entered.index(min(it)) for it in teams))
    return tables
