"""Moderation's part of a person's download."""

from typing import Any

from accounts.models import User
from moderation.models import Action, Report


def export(*, user: User) -> dict[str, Any]:
    """The person's download. It omits reports about them, whose words could reveal the reporter."""
    made = Report.objects.filter(reporter=user).order_by("pk")
    taken = Action.objects.filter(player=user).order_by("pk")
    return {
        "reports_made": list(
            made.values("player_name", "message_text", "complaint", "made_at", "settled_at")
        ),
        "moderators_actions": list(taken.values("kind", "detail", "reason", "table", "taken_at")),
    }
