"""The home page's socket. It says when the page should fetch itself, and sends the open tables."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache, partial

from django.db.models import Count
from django.template.loader import render_to_string

from games.live import frames, hub, lobby, threads
from games.live.consumer import Socket, open_sockets
from games.live.news import News
from games.models import Invitation, Seat, Watcher
from games.rules.game import Json
from games.selectors.open_tables import Rows


@dataclass(frozen=True)
class Outline:
    """Enough of a person's own part of the home page to tell that it has changed."""

    tables: dict[int, object]  # By id.
    guest_at: set[tuple[object, ...]]  # The tables that they are invited to, or watch.


def outlines(user_ids: Collection[int]) -> dict[int, Outline]:
    found: dict[int, Outline] = defaultdict(lambda: Outline({}, set()))
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None).order_by()
    facts = [f"table__{name}" for name in ("status", "turn", "paused", "name", "size")]
    rows = seats.values_list("user", "table", *facts).annotate(Count("table__seats"))
    for user_id, table_id, *shown in rows:
        found[user_id].tables[table_id] = shown
    columns = ("user", "pk", "table", "table__status", "table__name")
    invited = Invitation.objects.filter(user__in=user_ids).values_list(*columns)
    watching = Watcher.objects.filter(
        user__in=user_ids, table__spectators=True, table__ended_at=None
    )
    for user_id, *shown in invited.union(watching.values_list(*columns), all=True):
        found[user_id].guest_at.add(tuple(shown))
    return {user_id: found[user_id] for user_id in user_ids}


@lru_cache(maxsize=64)
def open_tables_frame(before: Rows, rows: Rows) -> str:
    context = {"open_tables": rows, "unchanged": {row.id for row in {*rows} & {*before}}}
    html = render_to_string("games/home/_open_tables.html", context)
    return frames.encode({"type": "open_tables", "html": html})


class HomeSocket(Socket):
    outline: Outline | None = None
    rows: Rows | None = None

    async def opened(self) -> None:
        await self.follow()
        await lobby.here.read()  # Else it might be sent an older list than the page has.
        self._enter_lobby()
        self.fall_behind()

    async def refresh(self) -> None:
        outline = (await threads.reads.run(partial(outlines, [self.user_id])))[self.user_id]
        await self.follow(*map(hub.table_group, outline.tables))
        if self.outline and self.outline.guest_at != outline.guest_at:
            lobby.here.read_soon()
        self.outline = outline
        await self.say(frames.CHANGED)

    def compare(self, current: Outline) -> None:
        """Refresh if the outline changed, unless one is under way: the page would fetch twice."""
        if current != self.outline and not self._catching_up:
            self.fall_behind()

    async def show(self, rows: Rows) -> None:
        frame = open_tables_frame(self.rows or (), rows)
        self.rows = rows
        await self.send(frame)

    async def hear(self, news: News) -> None:
        if news["kind"] == "home" or (news["kind"] == "table" and news["home"]):
            self.fall_behind()
        else:
            await super().hear(news)

    async def answer(self, message: Json) -> Json | None:
        if message.get("type") == "looking":
            if message.get("value"):
                self._enter_lobby()
            else:
                lobby.here.leave(self)
        return await super().answer(message)

    def left(self) -> None:
        lobby.here.leave(self)

    def _enter_lobby(self) -> None:
        if self in open_sockets:
            lobby.here.enter(self)
