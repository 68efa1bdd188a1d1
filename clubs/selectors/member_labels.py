"""A name for each of a club's members, past and present, that no other has."""

from clubs.models import Club, Member
from core import person_names


def of_club(club: Club) -> dict[str, Member]:
    """Of two with one name, such as "A former member", the later is numbered."""
    found: dict[str, Member] = {}
    keys = set()
    for member in sorted(
        club.members.filter(merged_into=None, is_guest=False),
        key=lambda it: (bool(it.left_at), it.pk),
    ):
        label, count = member.name, 1
        while person_names.key(label) in keys:
            count += 1
            label = f"{member.name[: person_names.LONGEST - 6]} ({count})"
        keys.add(person_names.key(label))
        found[label] = member
    return found
