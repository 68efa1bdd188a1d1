"""Tables, with their seats. The link and the code are never shown: each gives a seat."""

from typing import Any

from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.catalogue import GAMES
from games.models import Round, Seat, Status, Table
from games.presenters.rules_summary import duration
from games.rules import house_rules
from moderation.admin.buttons import ButtonsAdmin
from moderation.admin.columns import SEALED, MovesLink, list_link, with_seats
from moderation.admin.lists import ReadOnly, choice_filter, named, numbered
from moderation.admin.measures import ON_A_TABLE
from moderation.services import watch


def _states() -> dict[str, Q]:
    return {
        "Live": watch.live(),
        "Stuck": watch.stuck(),
        "Paused": Q(status=Status.PLAYING) & ~Q(paused=""),
        **{status.label: Q(status=status) for status in Status},
    }


def _games() -> dict[str, Q]:
    return {game.name: Q(game=key) for key, game in GAMES.items()}


def seating(words: str) -> QuerySet[Any]:
    """The ids of the tables where someone of this name has a seat."""
    return Seat.objects.filter(user__in=named(words)).values("table")


class Inline(ReadOnly, admin.TabularInline[Any, Table]):
    template = "admin/inline.html"


class SeatInline(Inline):
    model = Seat
    fields = readonly_fields = ("number", "user", "played_by", "total")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("user", "table")

    @admin.display(description="seat")
    def number(self, seat: Seat) -> str:
        on_turn = seat.table.status == Status.PLAYING and seat.position == seat.table.turn
        return f"{seat.position + 1}{', on turn' if on_turn else ''}"

    def played_by(self, seat: Seat) -> str:
        if not seat.bot:
            return "The player"
        return f"{'A stand-in' if seat.user_id else seat.bot_name} ({seat.bot} bot)"


class RoundInline(MovesLink, Inline):
    model = Round
    fields = readonly_fields = ("round", "started_at", "ended_at", "scores", "its_moves")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).exclude(pk__in=SEALED)

    def round(self, played: Round) -> int:
        return played.number + 1


class TableAdmin(ButtonsAdmin):
    subject = "table"
    measures = [ON_A_TABLE]
    inlines = [SeatInline, RoundInline]
    list_display = ["table", "state", "players", "created_at", "last_move"]
    sortable_by = ["table", "created_at", "last_move"]
    list_filter = [choice_filter("state", _states), choice_filter("game", _games)]
    narrowed_by = ("seats__user",)
    search_help_text = "Search by a player's name, or the table's number"

    def matching(self, words: str) -> Q:
        return Q(pk__in=seating(words)) | numbered("pk", words)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return with_seats(super().get_queryset(request))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        chat = ["its_chat"] if request.user.has_perm("games.view_chatmessage") else []
        facts = ["name", "state", "host", "house_rules", "open_to", "clock"]
        return [*facts, "created_at", "last_move", *chat]

    @admin.display(ordering="pk")
    def table(self, table: Table) -> str:
        return str(table)

    def state(self, table: Table) -> str:
        if table.paused and table.is_unfinished:
            return f"Paused {table.get_paused_display()}"
        return table.closed_reason or table.get_status_display()

    def players(self, table: Table) -> str:
        return format_html_join(", ", "<bdi>{}</bdi>", ((seat.name,) for seat in table.seats.all()))

    @admin.display(ordering="moved_at")
    def last_move(self, table: Table) -> str:
        return naturaltime(table.moved_at) if table.moved_at else "-"

    def clock(self, table: Table) -> str:
        return f"{duration(table.pace)} a turn" if table.pace else "None"

    def open_to(self, table: Table) -> str:
        players = "Anyone" if table.listed else "People with the link"
        return f"{players}, and spectators" if table.spectators else players

    def house_rules(self, table: Table) -> str:
        changes = house_rules.differences(
            table.card_game, table.card_game.load_options(table.options)
        )
        return " ".join(changes) or "None"

    @admin.display(description="chat")
    def its_chat(self, table: Table) -> str:
        return list_link("games_chatmessage", "Read the chat", table=table.pk)
