"""Nights as the lines of a list: on a club's pages, and on the home page."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from accounts.models import User
from clubs.models import Attendance, Club, Member, Night
from clubs.presenters.night_page import phase, when
from clubs.selectors import nights

MOST_PAST = 30
MOST_TO_ANSWER = 4


@dataclass(frozen=True)
class Line:
    night: Night
    when: str
    phase: str
    coming: int
    own_reply: bool | None


def lines(found: Sequence[Night], user: User) -> list[Line]:
    return _lines(found, Q(member__user=user))


def to_answer(member: Member, first_id: int | None) -> list[Line]:
    """The next few nights, after the one that a mail was about."""
    found = sorted(nights.in_view(member.club), key=lambda it: it.pk != first_id)
    return _lines(found[:MOST_TO_ANSWER], Q(member=member))


def _lines(found: Sequence[Night], is_own: Q) -> list[Line]:
    replies = Attendance.objects.filter(night__in=found)
    counts = dict(replies.filter(coming=True).values_list("night").annotate(Count("pk")))
    own = dict(replies.filter(is_own).values_list("night", "coming"))
    return [Line(it, when(it), phase(it), counts.get(it.pk, 0), own.get(it.pk)) for it in found]


def past(club: Club, coming: Sequence[Night]) -> list[Night]:
    """Past nights, including those called off, latest first."""
    others = club.nights.filter(dropped=False).exclude(pk__in=[it.pk for it in coming])
    return list(others.select_related("championship").order_by("-date", "-time", "-pk")[:MOST_PAST])
