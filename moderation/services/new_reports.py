"""What a player may report, and filing the report."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games import signals
from games.models import ChatMessage, Invitation, Table, Watcher
from games.services.account_lock import lock_account
from moderation.models import Report

LINES_BEFORE = 10
LINES_AFTER = 5


def readable_message(message_id: int, user: User) -> ChatMessage | None:
    """Someone else's message, at a table where this person has a seat."""
    readable = ChatMessage.objects.filter(table__seats__user=user, hidden=False).exclude(user=user)
    return readable.select_related("user").filter(pk=message_id).first()


def meeting_place(user: User, other: User) -> int | None:
    """The table where the two met: the one where the other last spoke, or else the newest."""
    if user == other:
        return None
    watched = Watcher.objects.filter(user=user).values("table")
    mine = Table.objects.held_by(user.pk) | Table.objects.filter(pk__in=watched)
    spoken = ChatMessage.objects.filter(user=other, table__in=mine).order_by("-pk")
    shared = mine.held_by(other.pk).order_by("-pk")
    invited = Invitation.objects.filter(user=user, by=other).order_by("-pk")
    return (
        spoken.values_list("table", flat=True).first()
        or shared.values_list("pk", flat=True).first()
        or invited.values_list("table", flat=True).first()
    )


@transaction.atomic
def file(
    *, reporter: User, player: User, table_id: int, message: ChatMessage | None, complaint: str
) -> Report:
    """The same report sent twice is filed once."""
    # The lock keeps the two halves of a double tap apart.
    lock_account(reporter)
    facts = {"reporter": reporter, "player": player, "message": message, "complaint": complaint}
    if filed := Report.objects.open().filter(**facts).first():
        return filed
    report = Report.objects.create(
        **facts,
        player_name=player.name,
        table_id=table_id,
        message_text=message.text if message else "",
        chat=_copy_chat(table_id, player, message),
    )
    transaction.on_commit(lambda: refresh_homes(report))
    return report


def refresh_homes(report: Report) -> None:
    for reader in User.objects.filter(is_staff=True):
        if Report.objects.shown_to(reader).filter(pk=report.pk).exists():
            signals.home_changed.send_robust(None, user_id=reader.pk)


def _copy_chat(table_id: int, player: User, message: ChatMessage | None) -> list[dict[str, Any]]:
    """The lines around the message, or else around the player's last one."""
    chat = ChatMessage.objects.filter(table=table_id).select_related("user").order_by("pk")
    centre = message or chat.filter(user=player).last()
    if centre is None:
        return []
    before = chat.filter(pk__lt=centre.pk).reverse()[:LINES_BEFORE]
    after = chat.filter(pk__gt=centre.pk)[:LINES_AFTER]
    return [
        {
            "name": line.user.name,
            "text": line.text,
            "reported": line == message if message else line.user == player,
        }
        for line in [*list(before)[::-1], centre, *after]
    ]
