"""Clubs' game nights, with who sat where. To stop them, close the club."""

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from clubs.models import Chair, Championship, Night, Sitting
from clubs.presenters import night_ranking
from clubs.presenters.night_page import phase, roster
from clubs.selectors.championships import Progress
from clubs.selectors.nights import when
from moderation.admin.lists import ReadOnly, ReadOnlyAdmin, numbered

_STATES = {"coming": "To come", "open": "Open", "over": "Over", "off": "Called off"}


class SittingInline(ReadOnly, admin.TabularInline[Sitting, Night]):
    model = Sitting
    template = "admin/inline.html"
    verbose_name_plural = "games"
    fields = readonly_fields = ("game", "seating", "dealt_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sitting]:
        chairs = Chair.objects.select_related("member", "table").order_by("table", "position")
        dealt = super().get_queryset(request).exclude(dealt_at=None)
        return dealt.prefetch_related(Prefetch("chairs", chairs))

    def game(self, sitting: Sitting) -> int:
        return sitting.number

    def seating(self, sitting: Sitting) -> str:
        tables: dict[str, list[str]] = {}
        for chair in sitting.chairs.all():
            where = chair.table.name if chair.table else "Sitting out"
            tables.setdefault(where, []).append(chair.member.name if chair.member else "a bot")
        return " ".join(f"{where}: {', '.join(names)}." for where, names in tables.items())


class NightAdmin(ReadOnlyAdmin):
    inlines = [SittingInline]
    list_display = ["starts", "club", "card_game", "state"]
    list_select_related = ["club"]
    fields = [
        *("club", "starts", "series", "card_game", "real_cards", "state"),
        *("ranking_terms", "winners", "has_television", "note", "created_at"),
    ]
    search_help_text = "Search by the club's name, or the night's number"

    def matching(self, words: str) -> Q:
        return Q(club__name__icontains=words) | numbered("pk", words)

    def starts(self, night: Night) -> str:
        return f"{when(night)}, {night.date.year} ({night.club.time_zone})"

    @admin.display(description="game")
    def card_game(self, night: Night) -> str:
        return night.card_game.name

    def state(self, night: Night) -> str:
        return _STATES[phase(night)]

    @admin.display(description="ranked by")
    def ranking_terms(self, night: Night) -> str:
        return ", ".join(night.ranked_by)

    @admin.display(description="top of the ranking")
    def winners(self, night: Night) -> str:
        return "; ".join(", ".join(it.winners) for it in night_ranking.boards(night, roster(night)))

    @admin.display(description="has a television link", boolean=True)
    def has_television(self, night: Night) -> bool:
        return hasattr(night, "television") and night.television.is_current


class ChampionshipAdmin(ReadOnlyAdmin):
    list_display = ["name", "club", "night"]
    list_select_related = ["night__club"]
    fields = [
        *("name", "club", "night", "entered_by", "system", "games", "knockout", "tie_rule"),
        *("counts", "entries", "champions"),
    ]
    search_help_text = "Search by its name, or the club's"

    def matching(self, words: str) -> Q:
        return Q(name__icontains=words) | Q(night__club__name__icontains=words)

    def club(self, championship: Championship) -> str:
        return championship.night.club.name

    def entries(self, championship: Championship) -> str:
        entrants = championship.entrants.select_related("player", "partner").order_by("pk")
        return "; ".join(f"{it} (withdrawn)" if it.withdrawn else str(it) for it in entrants)

    def champions(self, championship: Championship) -> str:
        return "; ".join(map(str, Progress(championship).champions))
