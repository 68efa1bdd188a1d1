"""Seating a night's next game, changing that seating, and dealing it at every table."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from clubs import seating
from clubs.models import Chair, ClubTable, Member, Night, NightTable, Season, Sitting, Spare
from clubs.models.night import table_label
from clubs.selectors import championships, meetings, nights
from clubs.services import locks, pads
from clubs.services.nights import night_lock
from core.errors import Refused
from games.selectors import access
from games.services import assigned_tables

MOST_GAMES = 50
TRIES = 3  # Attempts at a seating, while people keep arriving or leaving.
NOT_POSSIBLE = "This seating is not possible."
CHANGED = "The seating has just changed. Have another look."


@dataclass(frozen=True)
class _Terms:
    """What a seating must fit. People are members' ids."""

    people: set[int]
    shapes: list[seating.Shape]
    couples: set[seating.Pair]
    apart: set[seating.Pair]
    numbers: list[int]  # Of the tables, in the order of `shapes`.
    stays: dict[int, int]  # By person: an index into `shapes`.


@dataclass(frozen=True)
class _Draft:
    terms: _Terms
    found: seating.Seating | None  # None if no seating fits.


def propose(*, night_id: int, user: User, number: int, replacing: str = "") -> None:
    """Seat game `number` without dealing it. `replacing` is the version of an earlier proposal."""
    draft = _draft(night_id, user, number, replacing)
    with night_lock.organising(night_id, user) as night:
        sitting = _next(night, number)
        if sitting and (sitting.dealt_at or sitting.version != replacing):
            return
        if sitting:
            sitting.delete()
        _seat(night, number, draft)


def discard(*, night_id: int, user: User) -> None:
    with night_lock.organising(night_id, user) as night:
        night.sittings.filter(dealt_at=None).delete()


def swap(*, night_id: int, user: User, version: str, one: str, other: str) -> None:
    """Swap two people. Each is `chair-<id>`, or `member-<id>` for someone who has no seat."""
    with night_lock.organising(night_id, user) as night:
        sitting = night.sittings.filter(dealt_at=None).first()
        if sitting is None or sitting.version != version:
            raise Refused(CHANGED)
        chairs = list(sitting.chairs.select_related("member"))
        places = {f"chair-{chair.pk}": chair for chair in chairs}
        seated = {chair.member_id for chair in chairs}
        places |= {
            f"member-{it.pk}": Chair(member=it) for it in nights.ready(night) if it.pk not in seated
        }
        if one not in places or other not in places:
            raise Refused(CHANGED)
        first, second = places[one], places[other]
        first.member, second.member = second.member, first.member
        apart = meetings.apart([it.member for it in chairs if it.member])
        for table_id in {first.table_id, second.table_id} - {None}:
            _check_company([it for it in chairs if it.table_id == table_id], apart)
        changed = [chair for chair in (first, second) if chair.pk]
        # Emptied first: nobody may have two chairs, even for a moment.
        sitting.chairs.filter(pk__in=[chair.pk for chair in changed]).update(member=None)
        Chair.objects.bulk_update(changed, ["member"])
        sitting.swaps += 1
        sitting.save()


def deal(*, night_id: int, user: User, number: int, version: str = "") -> None:
    """Deal game `number` at every table, or at none: as proposed, or else as seated now.

    It is one transaction, and a number is dealt once. `version` is of the proposal that was seen.
    """
    draft = None if version else _draft(night_id, user, number)
    with night_lock.organising(night_id, user) as night:
        sitting = _next(night, number)
        if sitting and sitting.dealt_at:
            return
        if version != (sitting.version if sitting else ""):
            raise Refused(CHANGED)
        sitting = sitting or _seat(night, number, draft)
        without_a_seat = set(nights.ready(night))
        online = [it.user_id for it in without_a_seat if it.user_id and not night.real_cards]
        too_busy = access.without_room(online)
        able = {it for it in without_a_seat if it.user_id not in too_busy}
        tables = sitting.tables.prefetch_related("chairs__member__user")
        apart = meetings.apart(list(able))
        for table in tables:
            chairs = sorted(table.chairs.all(), key=lambda it: it.position)
            _check_table(night, chairs, able, apart)
            open_table(night, table, chairs)
            without_a_seat -= {chair.member for chair in chairs}
        Chair.objects.bulk_create(Chair(sitting=sitting, member=it) for it in without_a_seat)
        sitting.season, sitting.dealt_at = locks.open_season(night.club), timezone.now()
        sitting.save()


def open_table(
    night: Night, table: NightTable, chairs: Sequence[Chair], *, hints: bool = True
) -> None:
    """Give a table its pad, or its game online. The caller has locked the night."""
    if night.real_cards:
        _open_pad(night, table, chairs)
    else:
        _open_online(night, table, chairs, hints)
    table.save(update_fields=["pad", "table"])


def sizes(night: Night, people: int) -> list[int]:
    """The table sizes for this many people. Empty if they are too few."""
    size, allowed, spare = nights.table_size(night), nights.table_sizes(night), nights.spare(night)
    if not allowed:
        return []
    found: list[int] = []
    if spare != Spare.BOTS:
        choose = seating.full_sizes if spare == Spare.SIT_OUT else seating.mixed_sizes
        found = choose(people, size, allowed)
    return found if found or night.real_cards else seating.sizes_with_bots(people, size)


def _next(night: Night, number: int) -> Sitting | None:
    night_lock.check_open(night)
    if championships.of(night):
        raise Refused("A championship is seated by its draw.")
    sitting = night.sittings.filter(number=number).first() if number <= MOST_GAMES else None
    if sitting is None:
        dealt = night.sittings.exclude(dealt_at=None).count()
        if dealt >= MOST_GAMES:
            raise Refused(f"A night can have {MOST_GAMES} games.")
        if number != dealt + 1:
            raise Refused(f"The next game is game {dealt + 1}.")
    return sitting


def _draft(night_id: int, user: User, number: int, replacing: str = "") -> _Draft | None:
    """Search for a seating with no lock held: it is slow, and SQLite has one lock for all writers.

    A refusal is left for the caller to meet under the lock, where a second tap can be told apart.
    """
    draft = None
    with suppress(Refused, Night.DoesNotExist, Season.DoesNotExist):
        nights_here = Night.objects.select_related("club", "championship")
        night = nights_here.get(pk=night_id, club__closed_at=None)
        locks.check_organiser(night.club, user)
        sitting = _next(night, number)
        if sitting and (sitting.dealt_at or sitting.version != replacing):
            return None
        for _ in range(TRIES):
            terms = _terms(night)
            if draft and draft.terms == terms:
                break
            draft = _Draft(terms, _search(terms, locks.open_season(night.club)))
    return draft


def _terms(night: Night) -> _Terms:
    people, rules = nights.ready(night), nights.house_rules(night)
    if not people:
        raise Refused("Nobody is waiting for a game.")
    table_sizes = sizes(night, len(people))
    if not table_sizes:
        raise Refused(f"By the club’s rules, {len(people)} cannot make up a table.")
    stays = {it.pk: it.stays_at for it in people if it.stays_at and night.real_cards}
    numbers = seating.table_numbers(len(table_sizes), list(stays.values()))
    return _Terms(
        people={it.pk for it in people},
        shapes=[night.card_game.sides(rules, size) for size in table_sizes],
        couples=set(nights.couples(night.club_id) if night.keep_couples else ()),
        apart=set(meetings.apart(people)),
        numbers=numbers,
        stays={who: numbers.index(at) for who, at in stays.items() if at in numbers},
    )


def _search(terms: _Terms, season: Season) -> seating.Seating | None:
    history = meetings.history(season)
    try:
        return seating.arrange(
            terms.people,
            terms.shapes,
            history,
            Random(),
            couples=terms.couples,
            apart=terms.apart,
            stays=terms.stays,
        )
    except seating.Impossible:
        return None


def _seat(night: Night, number: int, draft: _Draft | None) -> Sitting:
    """Store the draft seating if it still fits. The caller has locked the club."""
    terms = _terms(night)
    if draft is None or draft.terms != terms:
        raise Refused("The lobby changed while the seating was worked out. Try again.")
    shapes, found = terms.shapes, draft.found
    if found is None:
        raise Refused(NOT_POSSIBLE)
    sitting = night.sittings.create(number=number, season=locks.open_season(night.club))
    made = NightTable.objects.bulk_create(
        NightTable(sitting=sitting, number=it, label=table_label(night.club, it))
        for it in terms.numbers
    )
    Chair.objects.bulk_create(
        Chair(sitting=sitting, table=table, position=at, side=side, member_id=seats[at] or None)
        for table, shape, seats in zip(made, shapes, found.tables, strict=True)
        for side, positions in enumerate(shape)
        for at in positions
    )
    return sitting


def _check_company(chairs: Sequence[Chair], apart: Collection[seating.Pair]) -> None:
    people = {it.member.pk for it in chairs if it.member}
    if not people:
        raise Refused("A table needs at least one person.")
    if any(people.issuperset(pair) for pair in apart):
        raise Refused(NOT_POSSIBLE)


def _check_table(
    night: Night, chairs: Sequence[Chair], able: set[Member], apart: Collection[seating.Pair]
) -> None:
    """Check that a proposed table can still be dealt."""
    shape = night.card_game.sides(nights.house_rules(night), len(chairs))
    if len(chairs) not in nights.table_sizes(night) or _sides(chairs) != [
        [chairs[at] for at in side] for side in shape
    ]:
        raise Refused("The club’s rules have changed. Seat everyone again.")
    for member in filter(None, (chair.member for chair in chairs)):
        if member not in able:
            raise Refused(f"{member.name} cannot play this game. Leave them out, and seat again.")
    _check_company(chairs, apart)


def _sides(chairs: Sequence[Chair]) -> list[list[Chair]]:
    return [[it for it in chairs if it.side == side] for side in sorted({it.side for it in chairs})]


def _open_online(night: Night, table: NightTable, chairs: Sequence[Chair], hints: bool) -> None:
    club, rules = night.club, night.club.rules_for(night.game)
    table.table = assigned_tables.deal(
        game=night.game,
        options=rules["options"],
        words=rules["words"],
        rules_name=rules["name"] if night.game in club.rules else "",
        name=table.name,
        lobby=night.get_absolute_url(),
        call_link=club.call_link,
        players=[(it.member and it.member.user) or settings.STAND_IN_LEVEL for it in chairs],
        hints=hints,
    )
    ClubTable.objects.create(club=club, table=table.table)


def _open_pad(night: Night, table: NightTable, chairs: Sequence[Chair]) -> None:
    people = [[it.member for it in side if it.member] for side in _sides(chairs)]
    sides: list[list[pads.Who]] = [
        [it.name if it.is_guest else it for it in side] for side in people
    ]
    name = f"{table.name}, game {table.sitting.number}"
    table.pad = pads.open_for_seating(
        club_id=night.club_id, game=night.game, sides=sides, name=name
    )
