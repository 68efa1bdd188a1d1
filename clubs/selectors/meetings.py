"""What a seating goes by: who has played with whom this season, and who must be kept apart."""

from collections import defaultdict
from collections.abc import Collection

from accounts.models import Block
from clubs.models import Chair, Member, NightTable, Result, Season, Source
from clubs.seating import BOT, History, Pair


def history(season: Season) -> History:
    """Who has met whom this season, from nights' seatings (finished or not) and other games."""
    found = History()
    games: dict[tuple[str, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    chairs = Chair.objects.filter(sitting__season=season, sitting__dealt_at__isnull=False)
    in_order = chairs.order_by("sitting").values_list("sitting", "table", "side", "member")
    for sitting, table, side, member in in_order:
        if table:
            games["night", table][side].append(member or BOT)
        elif member:
            found.add_sitter(member, sitting)
    on_nights = NightTable.objects.filter(sitting__season=season)
    others = season.games.exclude(
        source=Source.TABLE, source_id__in=on_nights.exclude(table=None).values("table")
    ).exclude(source=Source.PAD, source_id__in=on_nights.exclude(pad=None).values("pad"))
    results = Result.objects.filter(game__in=others, member__isnull=False)
    for game, side, member in results.values_list("game", "side", "member"):
        games["other", game][side].append(member)
    for sides in games.values():
        found.add_table(list(sides.values()))
    return found


def apart(members: Collection[Member]) -> list[Pair]:
    """The pairs in which either has blocked the other. Never show these."""
    places = {member.user_id: member.pk for member in members if member.user_id}
    blocks = Block.objects.filter(by__in=places, blocked__in=places)
    return [(places[by], places[blocked]) for by, blocked in blocks.values_list("by", "blocked")]
