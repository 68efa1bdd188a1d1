"""Who has played the daily deal. No score is shown: the reader may not have played it yet."""

from django.db.models import Q

from moderation.admin.lists import ReadOnlyAdmin, named


class AttemptAdmin(ReadOnlyAdmin):
    list_display = fields = ("user", "deal", "started_at", "finished_at", "late")
    list_select_related = ["user", "deal"]
    search_help_text = "Search by a player's name"

    def matching(self, words: str) -> Q:
        return Q(user__in=named(words))
