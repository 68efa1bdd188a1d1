"""Setting game nights up."""

from datetime import timedelta

from django.utils import timezone

from benchmarks import history
from clubs.models import Attendance, Night, NightTable
from clubs.services.nights import deals, schedule
from games.catalogue import GAMES
from tests.games.views.pages import tap
from tests.support.clubs import club_of
from tests.support.markup import parsed

_PARTNERS = next(it for it in GAMES["hand-and-foot"].presets if it.key == "partners")
SHORT_RULES = {
    "hand-and-foot": {"name": "Partners", "options": {**_PARTNERS.options, "melts": [50]}},
    "castelino": {"name": "One round", "options": {"rounds": 1}},
}


def regulars(organiser, count, **details):
    """A club with short rules, and this many accounts besides its organiser's."""
    people = history.people(count, prefix=f"{organiser.name}'s friend")
    club = club_of(organiser, *people, **details)
    club.rules = SHORT_RULES
    club.save()
    return club, people


def organiser_of(club):
    return club.members.organisers().first().user


def night_of(club, *, hours=0, game="hand-and-foot", **plan):
    """It starts in so many hours."""
    start = timezone.localtime(timezone.now() + timedelta(hours=hours), club.zone)
    plan = schedule.Plan(start.date(), start.time().replace(second=0, microsecond=0), game, **plan)
    return schedule.schedule(club_id=club.pk, user=organiser_of(club), plan=plan)


def come(night, people=None):
    """These users are in the lobby, or else the whole roster but for its organisers."""
    members = night.club.members.current()
    here = members.filter(is_organiser=False) if people is None else members.filter(user__in=people)
    Attendance.objects.bulk_create(Attendance(night=night, member=it, playing=True) for it in here)
    return night


def deal(night, number=1, **terms):
    """Gives that game's tables."""
    Night.objects.filter(pk=night.pk).update(**terms)
    deals.deal(night_id=night.pk, user=organiser_of(night.club), number=number)
    return tables_of(night, number)


def tables_of(night, number):
    return list(NightTable.objects.filter(sitting__night=night, sitting__number=number))


def lobby_of(host, count, **plan):
    club, people = regulars(host, count)
    return come(night_of(club, **plan)), people


def press(user, night, action, **fields):
    """Gives what the page then says of it."""
    page = parsed(tap(user, "night-act", night.club, night, action, **fields).text)
    return " ".join(it.get_text(strip=True) for it in page.select("[hx-swap-oob]"))
