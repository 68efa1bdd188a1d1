"""Actions that only a report can lead to."""

from core.errors import Refused
from games.models import ChatMessage
from games.services import chat
from moderation.models import Action, Kind, Report
from moderation.services import powers
from moderation.services.logged_actions import Decision, actions_on, logged, settle

_SANCTIONS = (Kind.WARN, Kind.MUTE, Kind.SUSPEND, Kind.RENAME, Kind.DEACTIVATE)


def dismiss(*, report: Report, decision: Decision) -> None:
    """Dismiss a report. Only the reporter is told; the reported player never learns of it."""
    with logged(Kind.DISMISS, decision):
        # A site's only admin must be able to dismiss a report about themselves.
        if not decision.by.is_superuser:
            powers.check(decision.by, Kind.DISMISS, report.player)
        if not settle(report):
            raise Refused("This report has been settled already.")
        if report.reporter:
            fact = f"A moderator read your report about {report.player_name}"
            if _has_been_acted_on(report):
                fact += ". Action had been taken already, and they took no more."
            else:
                fact += ", and took no action."
            decision.tell(report.reporter, fact)


def hide(*, report: Report, decision: Decision) -> None:
    with logged(Kind.HIDE, decision, player=report.player, table_id=report.table_id):
        message = ChatMessage.objects.filter(pk__in=[report.message_id], hidden=False).first()
        if message is None:
            raise Refused("There is no message left to hide.")
        chat.hide(message=message)
        decision.tell(message.user, f"A moderator has hidden your message “{message.text}”.")


def _has_been_acted_on(report: Report) -> bool:
    """Whether action was taken since this report: on its message, or from the player's page."""
    since = Action.objects.filter(report=None, kind__in=_SANCTIONS, taken_at__gte=report.made_at)
    on_the_player = report.player is not None and since.filter(player=report.player).exists()
    return on_the_player or actions_on(report).exists()
