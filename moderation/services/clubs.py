"""Reporting a club, and closing one."""

from django.db import transaction
from django.utils.text import Truncator

from accounts.models import User
from clubs.models import Club
from clubs.services import clubs, locks
from core import person_names
from games.services.account_lock import lock_account
from moderation.models import Kind, Report
from moderation.services import new_reports
from moderation.services.logged_actions import Decision, logged


@transaction.atomic
def report(*, reporter: User, club: Club, complaint: str) -> Report:
    """With a copy of its name and notice. The same report sent twice is filed once."""
    # The lock keeps the two halves of a double tap apart.
    lock_account(reporter)
    facts = {"reporter": reporter, "club": club, "complaint": complaint}
    if filed := Report.objects.open().filter(**facts).first():
        return filed
    filed = Report.objects.create(
        **facts,
        player_name=Truncator(f"the club {club.name}").chars(person_names.LONGEST)[
            : person_names.LONGEST
        ],
        message_text=f"{club.name}: {club.notice}" if club.notice else club.name,
    )
    transaction.on_commit(lambda: new_reports.refresh_homes(filed))
    return filed


@transaction.atomic
def close(*, club: Club, decision: Decision) -> None:
    locks.lock(club.pk)  # Before `logged` locks the moderator's account.
    with logged(Kind.CLOSE_CLUB, decision, detail=f"{club.name}, club {club.pk}") as action:
        action.club = club
        clubs.close_for_good(club_id=club.pk, reason=decision.reason)
