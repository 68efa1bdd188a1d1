"""Actions that only a report can lead to."""

from games.models import ChatMessage
from games.services import chat
from games.services.errors import Refused
from moderation.models import Kind, Report
from moderation.services import powers
from moderation.services.acting import Decision, logged, settle


def dismiss(*, report: Report, decision: Decision) -> None:
    """Only the reporter is told: the player never learns of a report that came to nothing."""
    with logged(Kind.DISMISS, decision):
        # A site's only admin must be able to dismiss a report about themselves.
        if not decision.by.is_superuser:
            powers.check(decision.by, Kind.DISMISS, report.player)
        if not settle(report):
            raise Refused("This report has been settled already.")
        if report.reporter:
            fact = f"A moderator read your report about {report.player_name}, and took no action."
            decision.tell(report.reporter, fact)


def hide(*, report: Report, decision: Decision) -> None:
    with logged(Kind.HIDE, decision, player=report.player, table_id=report.table_id):
        message = ChatMessage.objects.filter(pk__in=[report.message_id], hidden=False).first()
        if message is None:
            raise Refused("There is no message left to hide.")
        chat.hide(message=message)
        decision.tell(message.user, f"A moderator has hidden your message “{message.text}”.")
