"""Clubs, with their rosters. Their links are never shown, since each grants access."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from clubs.models import Announcement, Club, ClubGame, Member
from clubs.models.night import table_name
from moderation.admin.buttons import ButtonsAdmin
from moderation.admin.lists import ReadOnly, choice_filter, named, numbered
from moderation.admin.measures import ON_A_CLUB


def _states() -> dict[str, Q]:
    return {"Open": Q(closed_at=None), "Closed": ~Q(closed_at=None)}


class MemberInline(ReadOnly, admin.TabularInline[Member, Club]):
    model = Member
    template = "admin/inline.html"
    fields = readonly_fields = ("name", "user", "role", "stays")
    ordering = ("-is_organiser", "name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).filter(left_at=None).select_related("user", "club")

    def role(self, member: Member) -> str:
        return "Organiser" if member.is_organiser else "Member"

    @admin.display(description="stays at")
    def stays(self, member: Member) -> str:
        return table_name(member.club, member.stays_at) if member.stays_at else ""


class AnnouncementInline(ReadOnly, admin.TabularInline[Announcement, Club]):
    model = Announcement
    template = "admin/inline.html"
    verbose_name_plural = "organisers' messages"
    fields = readonly_fields = ("sent_at", "author", "text")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Announcement]:
        return super().get_queryset(request).exclude(text="").select_related("author")


class ClubAdmin(ButtonsAdmin):
    subject = "club"
    measures = [ON_A_CLUB]
    inlines = [MemberInline, AnnouncementInline]
    list_display = ["name", "state", "size", "created_at"]
    fields = ["state", "notice", "time_zone", "names_of_tables", "games", "created_at"]
    list_filter = [choice_filter("state", _states)]
    search_help_text = "Search by the club's name or number, or the name of a member's account"

    def matching(self, words: str) -> Q:
        places = Member.objects.current().filter(user__in=named(words))
        return Q(name__icontains=words) | Q(pk__in=places.values("club")) | numbered("pk", words)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        here = Count("members", filter=Q(members__left_at=None))
        clubs: QuerySet[Club] = super().get_queryset(request).annotate(member_count=here)
        return clubs

    def state(self, club: Club) -> str:
        if club.closed_reason:
            return f"Closed by a moderator: {club.closed_reason}"
        return "Closed by its organiser" if club.closed_at else "Open"

    @admin.display(description="members")
    def size(self, club: Any) -> int:
        return int(club.member_count)

    def names_of_tables(self, club: Club) -> str:
        return "Flowers" if club.table_names is None else ", ".join(club.table_names) or "Numbers"

    def games(self, club: Club) -> int:
        return ClubGame.objects.filter(season__club=club).count()
