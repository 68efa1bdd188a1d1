"""Reporting a score pad, and closing one."""

from django.db import transaction

from accounts.models import User
from games.services.account_lock import lock_account
from moderation.models import Kind, Report
from moderation.services import new_reports
from moderation.services.logged_actions import Decision, logged
from scorepad.models import Pad
from scorepad.services import pads


@transaction.atomic
def report(*, reporter: User, pad: Pad, complaint: str) -> Report:
    """With a copy of the names on it. The same report sent twice is filed once."""
    # The lock keeps the two halves of a double tap apart.
    lock_account(reporter)
    facts = {"reporter": reporter, "pad": pad, "complaint": complaint}
    if filed := Report.objects.open().filter(**facts).first():
        return filed
    names = ", ".join(it.name for it in pad.players.all())
    filed = Report.objects.create(
        **facts,
        player_name="a score pad",
        message_text=" · ".join(filter(None, (pad.name, pad.rules_name, names))),
    )
    transaction.on_commit(lambda: new_reports.refresh_homes(filed))
    return filed


def close(*, pad: Pad, decision: Decision) -> None:
    with logged(Kind.CLOSE_PAD, decision, detail=str(pad)) as action:
        action.pad = pad
        pads.close(pad_id=pad.pk, reason=decision.reason)
        if pad.keeper:
            decision.tell(pad.keeper, f"A moderator has closed your score pad, {pad.title}.")
