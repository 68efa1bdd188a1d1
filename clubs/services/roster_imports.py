"""Adding a list of people to the roster, with their phones, addresses and partners."""

from dataclasses import dataclass, field

from accounts.models import User
from clubs.lists import roster
from clubs.lists.grid import Grid, Review
from clubs.lists.roster import Person
from clubs.models import Club, Couple, Member
from clubs.selectors import nights
from clubs.services import admission, locks, members
from core import person_names
from core.errors import Refused
from core.lookalikes import NameSet

UNSETTLED = "Nothing is saved yet. Settle what is marked below first."


@dataclass
class Plan:
    """What saving a grid would do. A new member has no id yet."""

    review: Review
    people: list[tuple[Person, Member]] = field(default_factory=list)
    couples: list[tuple[Member, Member]] = field(default_factory=list)

    @property
    def new(self) -> list[Member]:
        return [it for _, it in self.people if it.pk is None]

    @property
    def returning(self) -> list[Member]:
        return [it for _, it in self.people if it.left_at]


def plan(club: Club, grid: Grid) -> Plan:
    found = Plan(review := Review(grid))
    # Of two with one name, the later wins: a current member before a removed one.
    known = [*club.members.filter(removed=True, merged_into=None), *club.members.current()]
    by_key = {person_names.key(it.name): it for it in known}
    alike = NameSet(it.name for it in known if not it.left_at)
    people = roster.people(review)
    by_key |= _listed_in_full(review, people, by_key)
    for person in people:
        member = by_key.get(key := person_names.key(person.name))
        if member and member.left_at:
            text = f"{member.name} was removed from the club. Bring them back?"
            choices = [("back", "Bring them back, with their scores"), ("out", "Leave them out")]
            if review.ask(f"removed:{key}", text, choices) != "back":
                continue
        elif member:
            review.remarks.setdefault(person.row, f"{member.name} is on the roster already.")
            details = ((person.phone, member.phone), (person.email, member.email))
            if any(new and old and new != old for new, old in details):
                review.remarks[person.row] = (
                    f"{member.name} is on the roster with another phone or address, which stays."
                )
        elif person.name in alike:
            review.problems[person.row] = f"{person.name} looks like another name. Add an initial."
        alike.add(person.name)
        found.people.append((person, member or Member(club=club, name=person.name)))
    _pair(found, {frozenset(it) for it in nights.couples(club.pk)})
    return found


def save(*, club_id: int, user: User, grid: Grid) -> int:
    """Save a settled grid, and count who came. A second time, nobody is new."""
    with locks.organising(club_id, user) as club:
        found = plan(club, grid)
        if not found.review.is_settled:
            raise Refused(UNSETTLED)
        if not found.people:
            raise Refused("Tick at least one name.")
        arriving = len(found.new) + len(found.returning)
        admission.check_room_for_members(club, arriving)
        for person, member in found.people:
            if member.left_at:
                members.bring_back(club_id=club_id, user=user, member_id=member.pk)
                member.refresh_from_db()
            elif person_names.key(member.name) != person_names.key(person.name):
                members.rename(club_id=club_id, user=user, member_id=member.pk, name=person.name)
                member.refresh_from_db()
            member.phone, member.email = member.phone or person.phone, member.email or person.email
            member.save()
        for pair in found.couples:
            one, other = sorted(pair, key=lambda it: it.pk)
            Couple.objects.create(one=one, other=other)
        return arriving


def _listed_in_full(
    review: Review, people: list[Person], by_key: dict[str, Member]
) -> dict[str, Member]:
    """Ask whether "Ivy", who has an account, is the list's "Ivy Hart". Gives those who are."""
    listed, found = {person_names.key(it.name): it.name for it in people}, {}
    for key, member in by_key.items():
        if member.user_id and not member.left_at and key not in listed:
            fuller = [it for it in listed if it.startswith(f"{key} ") and it not in by_key]
            choices = [(it, f"Yes: call them {listed[it]} here") for it in fuller]
            text = f"{member.name} is on the roster. Are they in this list too?"
            if (
                fuller
                and (it := review.ask(f"same:{key}", text, [*choices, ("no", "No")])) in fuller
            ):
                found[it] = member
    return found


def _pair(found: Plan, couples: set[frozenset[int]]) -> None:
    taken = {pk for couple in couples for pk in couple}
    waiting = {person_names.key(person.name): member for person, member in found.people}
    for person, member in found.people:
        if waiting.pop(person_names.key(person.name), None) is None:
            continue
        partner = waiting.pop(person_names.key(person.partner), None)
        if partner is None or frozenset([member.pk, partner.pk]) in couples:
            continue
        if taken & {member.pk, partner.pk}:
            found.review.remarks[person.row] = (
                f"{member.name} or {partner.name} is in another couple already, which stays."
            )
        else:
            found.couples.append((member, partner))
