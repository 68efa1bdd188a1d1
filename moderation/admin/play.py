"""Rounds, moves and chat: only what the whole table saw. Seeds and states have no admin."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.models import Move, Round
from moderation.admin.columns import SEALED, MovesLink
from moderation.admin.lists import ReadOnlyAdmin, choice_filter, named, numbered
from moderation.admin.tables import seating


class RoundAdmin(MovesLink, ReadOnlyAdmin):
    list_display = ["__str__", "started_at", "ended_at", "scores", "its_moves"]
    fields = ["table", "started_at", "ended_at", "scores", "commitment", "its_moves"]
    list_filter = [
        choice_filter(
            "state", lambda: {"Unfinished": Q(ended_at=None), "Finished": ~Q(ended_at=None)}
        )
    ]
    narrowed_by = ("table",)
    search_help_text = "Search by a player's name, or the table's number"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).exclude(pk__in=SEALED)

    def matching(self, words: str) -> Q:
        return Q(table__in=seating(words)) | numbered("table", words)


class MoveAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "round", "made_by", "data", "made_at"]
    fields = ["round", "made_by", "data", "event", "made_at"]
    list_select_related = ["round", "user"]
    narrowed_by = ("round",)
    search_help_text = "Search by the name of whoever held the seat, or the table's number"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return super().get_queryset(request).exclude(round__in=SEALED)

    def matching(self, words: str) -> Q:
        rounds: Any = Round.objects.filter(numbered("table", words)).values_list("pk", flat=True)
        # Looked up first: an OR of two subqueries would read every move.
        return Q(round__in=found) if (found := list(rounds)) else Q(user__in=named(words))

    def made_by(self, move: Move) -> str:
        person = move.user.name if move.user else ""
        bot = f"{move.bot} bot{person and ' for '}" if move.bot else ""
        return f"Seat {move.seat + 1}: {bot + person or 'a deleted account'}"


class ChatMessageAdmin(ReadOnlyAdmin):
    list_display = ["sent_at", "user", "text", "table", "hidden"]
    fields = ["user", "text", "table", "sent_at", "hidden"]
    list_select_related = ["user", "table"]
    list_filter = [choice_filter("state", lambda: {"Hidden": Q(hidden=True)})]
    narrowed_by = ("table",)
    search_help_text = "Search by the writer's name, the words, or the table's number"

    def matching(self, words: str) -> Q:
        return Q(user__in=named(words)) | Q(text__icontains=words) | numbered("table", words)
