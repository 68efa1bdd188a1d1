"""Closing a score pad."""

from moderation.models import Kind
from moderation.services.logged_actions import Decision, logged
from scorepad.models import Pad
from scorepad.services import pads


def close(*, pad: Pad, decision: Decision) -> None:
    with logged(Kind.CLOSE_PAD, decision, detail=str(pad)) as action:
        action.pad = pad
        pads.close(pad_id=pad.pk, reason=decision.reason)
        if pad.keeper:
            decision.tell(pad.keeper, f"A moderator has closed your score pad, {pad.title}.")
