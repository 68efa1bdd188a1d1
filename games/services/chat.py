"""Talk among a table's players. Spectators neither read nor write it."""

from functools import partial

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from core import limits, web_links
from core.errors import Refused
from core.text import one_paragraph
from games import signals
from games.models import ChatMark, ChatMessage, Mute, Status
from games.models.chat import LONGEST_MESSAGE
from games.models.table import LONGEST_LINK
from games.services.locked.checks import check_host, check_ordinary, check_unfinished, own_seat
from games.storage import store

LONGEST_INVITATION = 5000


def say(*, table_id: int, user: User, text: str) -> ChatMessage:
    words = one_paragraph(text)
    with store.changing(table_id) as table:
        own_seat(table, user)
        check_ordinary(table)
        if table.status == Status.CLOSED:
            raise Refused("This table is closed.")
        if user.is_muted:
            raise Refused("A moderator has muted you for now, so you cannot send messages.")
        if not words:
            raise Refused("Type a message first.")
        if len(words) > LONGEST_MESSAGE:
            raise Refused(
                f"That message has {len(words)} characters. The most is {LONGEST_MESSAGE}."
            )
        limits.spend("chat", str(user.pk))
        table.chat += 1
        return ChatMessage.objects.create(table=table, user=user, text=words)


def mark_read(*, table_id: int, user: User, through: int) -> None:
    """Move the read mark forward, never back and never past the last message."""
    said = ChatMessage.objects.filter(table=table_id, table__seats__user=user, pk__lte=through)
    last = said.aggregate(last=Max("pk"))["last"]
    if last is None:
        return
    mark, _ = ChatMark.objects.get_or_create(table_id=table_id, user=user)
    if ChatMark.objects.filter(pk=mark.pk, through__lt=last).update(through=last):
        _tell_own_pages(user)


def pin_call(*, table_id: int, user: User, link: str) -> None:
    """`link` may be a whole invitation with one link in it. With none at all, nothing is pinned."""
    with store.changing(table_id) as table:
        check_host(table, user)
        check_ordinary(table)
        check_unfinished(table)
        table.call_link = one_link(link) if link.strip() else ""
        table.chat += 1


def hide(*, message: ChatMessage) -> None:
    with store.changing(message.table_id) as table:
        table.messages.filter(pk=message.pk).update(hidden=True)
        table.chat += 1


def mute(*, by: User, muted: User) -> None:
    if by == muted:
        raise Refused("You cannot mute yourself.")
    Mute.objects.get_or_create(by=by, muted=muted)
    _tell_own_pages(by)


def unmute(*, by: User, muted: User) -> None:
    Mute.objects.filter(by=by, muted=muted).delete()
    _tell_own_pages(by)


def _tell_own_pages(user: User) -> None:
    transaction.on_commit(partial(signals.chat_read.send_robust, None, user_id=user.pk))


def one_link(typed: str) -> str:
    if len(typed) > LONGEST_INVITATION:
        raise Refused("That is too long. Paste only the call's link.")
    words = one_paragraph(typed)
    found = [it for it in web_links.pieces(words) if isinstance(it, web_links.Link)]
    bare = web_links.parse(words)
    urls = {link.url for link in found} or ({bare.url} if bare else set())
    if not urls:
        raise Refused("That is not a web link. Paste the one that starts with https://.")
    if len(urls) > 1:
        raise Refused(f"That has {len(urls)} links in it. Paste only the one that joins the call.")
    if len(url := urls.pop()) > LONGEST_LINK:
        raise Refused(f"That link has {len(url)} characters. The most is {LONGEST_LINK}.")
    return url
