"""The part of a table's chat that one player reads."""

from datetime import timedelta

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Block, User
from games.models import ChatMark, ChatMessage, Mute

MESSAGES_SHOWN = 100
JUST_NOW = timedelta(seconds=30)


def messages_for(table_id: int, user: User) -> list[ChatMessage]:
    """The latest messages that this player may read and has not muted, oldest first."""
    return _latest(_wanted(table_id, user))


def has_messages(table_id: int) -> bool:
    """Whether anyone has written, even someone whom the reader has muted or blocked."""
    return ChatMessage.objects.filter(table=table_id, hidden=False).exists()


def just_said(table_id: int, user: User) -> list[ChatMessage]:
    return _latest(_wanted(table_id, user).filter(sent_at__gte=timezone.now() - JUST_NOW))


def unread(table_id: int, user: User) -> int:
    mark = Subquery(ChatMark.objects.filter(table=table_id, user=user).values("through"))
    return _wanted(table_id, user).exclude(user=user).filter(pk__gt=Coalesce(mark, 0)).count()


def _wanted(table_id: int, user: User) -> QuerySet[ChatMessage]:
    return (
        ChatMessage.objects.filter(table=table_id, table__seats__user=user, hidden=False)
        .exclude(user__in=Mute.objects.filter(by=user).values("muted"))
        .exclude(user__in=Block.objects.filter(by=user).values("blocked"))
    )


def _latest(messages: QuerySet[ChatMessage]) -> list[ChatMessage]:
    return list(messages.select_related("user").order_by("-pk")[:MESSAGES_SHOWN])[::-1]
