"""The tables of one of a night's games with real cards, as their pads stand."""

from dataclasses import dataclass

from django.db.models import Prefetch

from clubs.models import NightTable, Sitting
from scorepad.models import Entry, Status
from scorepad.scores import Scores


@dataclass(frozen=True)
class PaperTable:
    row: NightTable
    scores: Scores

    @property
    def result(self) -> list[int] | None:
        """The final totals by side, from paper or from the table's own pad."""
        return self.scores.totals if self.scores.is_over else None

    @property
    def version(self) -> str:
        """A fingerprint of who plays and of the result, to notice a change under an open form."""
        players = [it.pk for it in self.scores.pad.players.all()]
        return " ".join(map(str, [*players, *(self.result or ())]))


def tables(sitting: Sitting) -> list[PaperTable]:
    """Those whose pad has been neither deleted nor closed by a moderator."""
    counting = Entry.objects.filter(status=Status.COUNTS).order_by("number")
    rows = sitting.tables.filter(pad__closed_at=None).select_related("pad")
    return [
        PaperTable(row, Scores(pad, [it.name for it in pad.players.all()], list(pad.entries.all())))
        for row in rows.prefetch_related("pad__players", Prefetch("pad__entries", counting))
        if (pad := row.pad)
    ]
