"""What a player may report, and filing the report."""

from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from accounts.models import User
from clubs.models import Club
from core import person_names
from games import signals
from games.models import ChatMessage, Invitation, Table, Watcher
from games.services.account_lock import lock_account
from moderation.models import Report
from scorepad.models import Pad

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


def file(
    *, reporter: User, player: User, table_id: int, message: ChatMessage | None, complaint: str
) -> Report:
    """File a report about a player, or about one of their messages."""
    return _file_once(
        reporter,
        {"player": player, "message": message, "complaint": complaint},
        player_name=player.name,
        table_id=table_id,
        message_text=message.text if message else "",
        chat=_copy_chat(table_id, player, message),
    )


def about_club(*, reporter: User, club: Club, complaint: str) -> Report:
    longest = person_names.LONGEST  # Truncator does not count accents, so the slice does.
    return _file_once(
        reporter,
        {"club": club, "complaint": complaint},
        player_name=Truncator(f"the club {club.name}").chars(longest)[:longest],
        message_text=f"{club.name}: {club.notice}" if club.notice else club.name,
    )


def about_pad(*, reporter: User, pad: Pad, complaint: str) -> Report:
    names = ", ".join(it.name for it in pad.players.all())
    return _file_once(
        reporter,
        {"pad": pad, "complaint": complaint},
        player_name="a score pad",
        message_text=" · ".join(filter(None, (pad.name, pad.rules_name, names))),
    )


@transaction.atomic
def _file_once(reporter: User, facts: dict[str, Any], **evidence: Any) -> Report:
    """Idempotent: an open report with the same `facts` is returned, with its own evidence."""
    lock_account(reporter)  # The second request of a double tap waits here for the first.
    if filed := Report.objects.open().filter(reporter=reporter, **facts).first():
        return filed
    report = Report.objects.create(reporter=reporter, **facts, **evidence)
    transaction.on_commit(lambda: _refresh_homes(report))
    return report


def _refresh_homes(report: Report) -> None:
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
