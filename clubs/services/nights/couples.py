"""Fixed couples, who are seated together."""

from accounts.models import User
from clubs.models import Couple
from clubs.selectors import nights
from clubs.services import locks
from core.errors import Refused


def join(*, club_id: int, user: User, one_id: int, other_id: int) -> None:
    with locks.organising(club_id, user) as club:
        both = list(club.members.current().filter(pk__in=[one_id, other_id]).order_by("pk"))
        if len(both) != 2:
            raise Refused("Choose two different names from the roster.")
        for couple in nights.couples_with(both):
            if {couple.one, couple.other} == set(both):
                return
            raise Refused(f"{couple} are a couple already. Separate them first.")
        Couple.objects.create(one=both[0], other=both[1])


def separate(*, club_id: int, user: User, couple_id: int) -> None:
    with locks.organising(club_id, user) as club:
        Couple.objects.filter(pk=couple_id, one__club=club).delete()
