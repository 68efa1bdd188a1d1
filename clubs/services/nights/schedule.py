"""A night's life: planning it, changing it, calling it off, and opening and ending it."""

from dataclasses import asdict, dataclass
from datetime import date, time, timedelta

from django.utils import timezone

from accounts.models import User
from clubs.models import Night, Spare
from clubs.models.night import LASTS_AT_MOST
from clubs.selectors import nights
from clubs.services import locks
from clubs.services.nights import night_lock, reminders
from core.errors import Refused
from games.catalogue import GAMES

MOST_COMING = 100
FURTHEST_AHEAD = timedelta(days=731)
WEEK = timedelta(days=7)
_TERMS = ("table_size", "spare", "keep_couples")


@dataclass(frozen=True)
class Plan:
    date: date
    time: time
    game: str
    weekly: bool = False
    real_cards: bool = False
    note: str = ""


def schedule(*, club_id: int, user: User, plan: Plan) -> Night:
    """Plan a night, seated like the club's last. A double tap returns the same night."""
    with locks.organising(club_id, user) as club:
        terms = club.nights.order_by("pk").values(*_TERMS).last() or {}
        night = Night(club=club, **asdict(plan), **terms)
        _check(night)
        others = nights.coming(club)
        if same := next((it for it in others if plan_of(it) == plan), None):
            return same
        if len(others) >= MOST_COMING:
            raise Refused(f"The club has {MOST_COMING} nights planned, which is the most allowed.")
        night.save()
        return night


def plan_of(night: Night) -> Plan:
    return Plan(night.date, night.time, night.game, night.weekly, night.real_cards, night.note)


def change(*, night_id: int, user: User, plan: Plan) -> None:
    """Change a night, keeping replies. Later weeks follow, unless the next exists already."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        old = plan_of(night)
        moved = (plan.date, plan.time) != (old.date, old.time)
        if moved and nights.latest(night):
            raise Refused("Games have been dealt, so this night cannot be moved.")
        for name, value in asdict(plan).items():
            setattr(night, name, value)
        _check(night)
        if (plan.game, plan.real_cards) != (old.game, old.real_cards):
            night.sittings.filter(dealt_at=None).delete()
        if moved:
            reminders.moved(night, by=user)
            night.reminders, night.opened_at = 0, None
            night.attendance.update(playing=None)
            night.sittings.all().delete()


def set_terms(
    *,
    night_id: int,
    user: User,
    table_size: int | None = None,
    spare: str | None = None,
    keep_couples: bool | None = None,
) -> None:
    """How people are seated, from the next game on and in later weeks."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        if table_size is not None and table_size not in nights.table_sizes(night):
            raise Refused(f"The club’s rules do not allow tables of {table_size}.")
        if spare is not None and spare not in Spare.values:
            raise Refused("Choose bots, sitting out, or tables of different sizes.")
        given = zip(_TERMS, (table_size, spare, keep_couples), strict=True)
        terms = {name: value for name, value in given if value is not None}
        for name, value in terms.items():
            setattr(night, name, value)
        night.club.nights.filter(series=night.series, pk__gt=night.pk).update(**terms)


def call_off(*, night_id: int, user: User, for_good: bool = False) -> None:
    """A weekly night goes on the week after, unless it is called off `for_good`."""
    with night_lock.organising(night_id, user) as night:
        if night.called_off:
            return
        night_lock.check_not_over(night)
        if nights.latest(night):
            raise Refused("Games have been dealt, so end the night instead.")
        night.called_off = True
        if for_good and not night.repeated:
            night.weekly = False
        repeat(night)
        reminders.called_off(night, by=user)


def open_now(*, night_id: int, user: User) -> None:
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        night.opened_at = night.opened_at or timezone.now()


def end(*, night_id: int, user: User) -> None:
    """End a night: nothing more is dealt. Games under way are played out, and count."""
    with night_lock.organising(night_id, user) as night:
        if not night.is_over:
            night_lock.check_open(night)
            night.ended_at = timezone.now()
            night.sittings.filter(dealt_at=None).delete()
            repeat(night)


def put_back(*, night_id: int, user: User) -> None:
    """Undo calling it off, or ending it."""
    with night_lock.organising(night_id, user) as night:
        was_off, night.called_off, night.ended_at = night.called_off, False, None
        night_lock.check_not_over(night)
        if was_off:
            reminders.back_on(night, by=user)


def repeat(night: Night) -> None:
    """Create next week's night, once, skipping weeks gone by. The caller has locked the night."""
    if not night.weekly or night.repeated:
        return
    night.repeated = True
    terms = {name: getattr(night, name) for name in _TERMS}
    following = Night(club=night.club, series=night.series, **asdict(plan_of(night)), **terms)
    following.revision = night.revision + 1  # Calendars treat the higher number as newer.
    following.date += WEEK
    while following.is_over:
        following.date += WEEK
    following.save()


def _check(night: Night) -> None:
    if night.game not in GAMES:
        raise Refused("There is no such game here.")
    now = timezone.now()
    if night.date > now.date() + FURTHEST_AHEAD:
        raise Refused("That is more than two years away. Check the year.")
    if night.date < now.date() - WEEK or night.starts_at + LASTS_AT_MOST <= now:
        raise Refused("That date and time have passed. Choose a later one.")
