"""A night's life: planning it, changing it, calling it off, and opening and ending it."""

from dataclasses import dataclass
from datetime import date, time, timedelta

from django.utils import timezone

from accounts.models import User
from clubs.models import Announcement, Club, News, Night, Spare
from clubs.models.night import SEATING_TERMS
from clubs.selectors import championships, nights
from clubs.services import announcements, locks
from clubs.services.nights import night_lock, reminders, series
from core.errors import Refused
from games.catalogue import GAMES

MOST_COMING = 100  # Nights that do not repeat.
MOST_SERIES = 10
FURTHEST_AHEAD = timedelta(days=731)
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Plan:
    date: date
    time: time
    game: str
    real_cards: bool = False
    note: str = ""
    repeat: str = ""  # A `Repeat`, or nothing for a single night.
    weeks: tuple[int, ...] = ()

    @property
    def of_one_night(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("date", *series.DETAILS)}


def schedule(*, club_id: int, user: User, plan: Plan) -> Night:
    """Plan a night, seated like the club's last. A double tap returns the same night."""
    with locks.organising(club_id, user) as club:
        terms = club.nights.order_by("pk").values(*SEATING_TERMS).last() or {}
        night = Night(club=club, **plan.of_one_night, **terms)
        _check(night)
        if same := next((it for it in nights.coming(club) if plan_of(it) == plan), None):
            return same
        _check_room(club, plan)
        night.save()
        if plan.repeat:
            series.follow(night, [], plan.repeat, plan.weeks)
        return night


def plan_of(night: Night) -> Plan:
    repeats = (night.series.repeat, tuple(night.series.weeks)) if night.series else ("", ())
    return Plan(night.date, night.time, night.game, night.real_cards, night.note, *repeats)


def change(
    *, night_id: int, user: User, plan: Plan, later: bool = False, reason: str = ""
) -> Announcement | None:
    """Change a night, keeping replies. In a series it changes alone, unless `later` ones follow."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        old, was, is_dealt = plan_of(night), night.starts_at, bool(nights.latest(night))
        later = later if night.series else bool(plan.repeat)
        is_same = plan == old if later else plan.of_one_night == old.of_one_night
        if is_same and reason == night.reason:
            return None
        if is_dealt and (plan.date, plan.time) != (old.date, old.time):
            raise Refused("Games have been dealt, so this night cannot be moved.")
        if is_dealt and plan.game != old.game and championships.of(night):
            raise Refused("Games have been drawn, so this championship’s game cannot change.")
        _check(Night(club=night.club, days=night.days, **plan.of_one_night))
        series.apply(night, plan.of_one_night)
        night.reason = reason
        if later:
            _check_pattern(night, plan, old)
            series.follow(night, series.after(night), plan.repeat, plan.weeks)
            return announcements.of_night(night, News.RESCHEDULED, by=user, was=was)
        night.changed_alone = night.series is not None
        if is_dealt:  # Whoever it concerns is there.
            return None
        kind = News.CHANGED if night.starts_at == was else News.MOVED
        return announcements.of_night(night, kind, by=user, was=was)


def set_terms(
    *,
    night_id: int,
    user: User,
    table_size: int | None = None,
    spare: str | None = None,
    keep_couples: bool | None = None,
) -> None:
    """How people are seated, from the next game on and on the later nights of its series."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        if table_size is not None and table_size not in nights.table_sizes(night):
            raise Refused(f"The club’s rules do not allow tables of {table_size}.")
        if spare is not None and spare not in Spare.values:
            raise Refused("Choose bots, sitting out, or tables of different sizes.")
        given = zip(SEATING_TERMS, (table_size, spare, keep_couples), strict=True)
        terms = {name: value for name, value in given if value is not None}
        for name, value in terms.items():
            setattr(night, name, value)
        series.later(night).update(**terms)


def call_off(
    *, night_id: int, user: User, for_good: bool = False, reason: str = ""
) -> Announcement | None:
    """Its series goes on after it, unless it is called off `for_good`."""
    with night_lock.organising(night_id, user) as night:
        if night.called_off:
            return None
        night_lock.check_not_over(night)
        if nights.latest(night):
            raise Refused("Games have been dealt, so end the night instead.")
        night.called_off, night.reason = True, reason
        reminders.withdraw(night)
        if for_good and night.repeats:
            series.stop(night)
            return announcements.of_night(night, News.STOPPED, by=user)
        return announcements.of_night(night, News.CALLED_OFF, by=user)


def open_now(*, night_id: int, user: User) -> None:
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        night.opened_at = night.opened_at or timezone.now()


def close_lobby(*, night_id: int, user: User) -> None:
    """Undo opening it early."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_not_over(night)
        if nights.latest(night):
            raise Refused("Games have been dealt, so end the night instead.")
        if night.is_due:
            raise Refused("The night is about to start, so its lobby stays open.")
        series.shut_lobby(night)


def end(*, night_id: int, user: User) -> None:
    """End a night: nothing more is dealt. Games under way are played out, and count."""
    with night_lock.organising(night_id, user) as night:
        if not night.is_over:
            night_lock.check_open(night)
            night.ended_at = timezone.now()
            night.sittings.filter(dealt_at=None).delete()


def put_back(*, night_id: int, user: User) -> Announcement | None:
    """Undo ending it, or calling it off. A series that stopped with it goes on again."""
    with night_lock.organising(night_id, user) as night:
        if night.dropped:
            raise Refused("Put back the first night that was called off, and this one follows.")
        was_off, night.called_off, night.ended_at = night.called_off, False, None
        night_lock.check_not_over(night)
        if not was_off:
            return None
        night.reason = ""
        if night.series and night.series.stopped_from == night.planned_for:
            series.resume(night)
            return announcements.of_night(night, News.RESUMED, by=user)
        return announcements.of_night(night, News.BACK_ON, by=user)


def _check_pattern(night: Night, plan: Plan, old: Plan) -> None:
    if night.series is None:
        _check_room(night.club, plan)
    elif series.earlier(night).filter(planned_for__gte=plan.date).exists():
        raise Refused("Choose a day after the night before this one, or change that night.")
    elif (plan.date, plan.repeat, plan.weeks) != (old.date, old.repeat, old.weeks):
        stop = night.series.nights.filter(planned_for=night.series.stopped_from).first()
        if stop and stop.called_off:
            raise Refused(
                f"These nights are called off from {nights.when(stop)} on."
                " Put that night back on before changing their dates."
            )


def _check_room(club: Club, plan: Plan) -> None:
    coming = nights.coming(club)
    if plan.repeat:
        if len({it.series_id for it in coming if it.series_id}) >= MOST_SERIES:
            raise Refused(f"The club has {MOST_SERIES} repeating nights, the most allowed.")
    elif sum(it.series_id is None for it in coming) >= MOST_COMING:
        raise Refused(f"The club has {MOST_COMING} nights planned, which is the most allowed.")


def _check(night: Night) -> None:
    if night.game not in GAMES:
        raise Refused("There is no such game here.")
    now = timezone.now()
    if night.date > now.date() + FURTHEST_AHEAD:
        raise Refused("That is more than two years away. Check the year.")
    if night.date < now.date() - WEEK - timedelta(days=night.days) or night.is_past:
        raise Refused("That date and time have passed. Choose a later one.")
