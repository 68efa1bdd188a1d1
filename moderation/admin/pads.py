"""Score pads. Their links are never shown, since each grants access."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from moderation.admin.buttons import ButtonsAdmin
from moderation.admin.lists import choice_filter, named, numbered
from moderation.admin.measures import ON_A_PAD
from scorepad.models import Pad, Player
from scorepad.scores import Scores


def _states() -> dict[str, Q]:
    return {
        "In play": Q(closed_at=None, finished_at=None),
        "Finished": Q(closed_at=None) & ~Q(finished_at=None),
        "Closed": ~Q(closed_at=None),
    }


class PadAdmin(ButtonsAdmin):
    subject = "pad"
    measures = [ON_A_PAD]
    list_display = ["__str__", "name", "names", "keeper", "state", "created_at"]
    list_select_related = ["keeper"]
    fields = ["state", "name", "rules_name", "keeper", "club", "totals", "created_at"]
    list_filter = [choice_filter("state", _states)]
    search_help_text = "Search by the pad's name or number, its keeper, or a name on it"

    def matching(self, words: str) -> Q:
        on_it = Q(pk__in=Player.objects.filter(name__icontains=words).values("pad"))
        return Q(name__icontains=words) | Q(keeper__in=named(words)) | on_it | numbered("pk", words)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pad]:
        pads: QuerySet[Pad] = super().get_queryset(request).prefetch_related("players")
        return pads

    def state(self, pad: Pad) -> str:
        if pad.closed_at:
            return f"Closed by a moderator: {pad.closed_reason}"
        return "Finished" if pad.finished_at else "In play"

    @admin.display(description="players")
    def names(self, pad: Pad) -> str:
        return ", ".join(it.name for it in pad.players.all())

    def club(self, pad: Pad) -> str:
        return str(pad.of_club.club) if pad.in_club else "None"

    def totals(self, pad: Pad) -> str:
        scores = Scores.of(pad)
        sides = zip(scores.side_names, scores.totals, strict=True)
        return "; ".join(f"{' & '.join(names)}: {total:,}" for names, total in sides)
