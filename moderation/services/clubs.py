"""Closing a club."""

from django.db import transaction

from clubs.models import Club
from clubs.services import clubs, locks
from moderation.models import Kind
from moderation.services.logged_actions import Decision, logged


@transaction.atomic
def close(*, club: Club, decision: Decision) -> None:
    locks.lock(club.pk)  # Before `logged` locks the moderator's account.
    with logged(Kind.CLOSE_CLUB, decision, detail=f"{club.name}, club {club.pk}") as action:
        action.club = club
        clubs.close_for_good(club_id=club.pk, reason=decision.reason)
