"""A club's finished games, side by side."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from clubs.models import ClubGame, Result, Source
from games.catalogue import GAMES
from games.rules.game import AnyGame
from scorepad.models import Correction, Pad


@dataclass
class ShownSide:
    place: int
    total: int
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PastGame:
    row: ClubGame
    game: AnyGame
    sides: list[ShownSide]  # The winners first.
    has_pad: bool  # A void game, and a closed season's, outlast a pad that is deleted.
    corrected_at: datetime | None  # When its pad last changed a result that had been recorded.


def shown(games: Iterable[ClubGame]) -> list[PastGame]:
    games = list(games)
    sides: dict[int, dict[int, ShownSide]] = defaultdict(dict)
    rows = Result.objects.filter(game__in=games).order_by("place", "pk")
    for game, side, place, total, name in rows.values_list(
        "game", "side", "place", "total", Coalesce("member__name", "name")
    ):
        sides[game].setdefault(side, ShownSide(place, total)).names.append(name)
    pad = Pad.objects.filter(pk=OuterRef("source_id"), closed_at=None)
    on_pads = ClubGame.objects.filter(pk__in=sides, source=Source.PAD)
    kept = set(on_pads.filter(Exists(pad)).values_list("pk", flat=True))
    corrected = _corrected(on_pads)
    return [
        PastGame(it, GAMES[it.game], [*sides[it.pk].values()], it.pk in kept, corrected.get(it.pk))
        for it in games
    ]


def _corrected(on_pads: QuerySet[ClubGame]) -> dict[int, datetime]:
    """When each game's pad was last corrected, ignoring corrections after its season closed."""
    until = Coalesce(OuterRef("season__closed_at"), F("made_at"))
    in_time = Correction.objects.filter(pad=OuterRef("source_id"), made_at__lte=until)
    latest = Subquery(in_time.order_by("-pk").values("made_at")[:1])
    return dict(on_pads.values_list("pk", latest))
