"""The socket of one table's page. It knows its user, and never a seat."""

import time
from collections.abc import Collection
from functools import partial

from django.urls import reverse

from accounts import devices
from core.errors import NoSuchTable, Stale
from games.live import frames, handshake, hub, messages, threads
from games.live.consumer import Socket, open_sockets, spawn
from games.live.news import News
from games.rules.game import Json
from games.selectors import access, presence, shared_devices
from games.storage import store
from games.storage.snapshot import Snapshot

IDLE_AFTER = 180  # Seconds without a touch or a key.


class TableSocket(Socket):
    def __init__(self) -> None:
        super().__init__()
        self.table_id = 0
        self.revision = -1  # Until the first screen, which is also the first check of access.
        self.people: tuple[int, ...] = ()
        self.device = ""
        self.on_device: set[int] = set()  # The people whom this socket's device keeps.
        self.looking = True
        self.active_at = time.monotonic()
        self._here: list[int] | None = None

    @property
    def sharers(self) -> set[int]:
        """This socket's user, and if that is a player, the others who play on the same device."""
        if self.on_device and self.user_id in self.people:
            return {self.user_id, *self.on_device.intersection(self.people)}
        return {self.user_id}

    @property
    def looks(self) -> set[presence.Look]:
        """The presence entries that this socket contributes."""
        idle = time.monotonic() - self.active_at > IDLE_AFTER
        if idle or not (self.looking and self.people):
            return set()
        return {(self.table_id, user_id) for user_id in self.sharers}

    async def opened(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        if device := devices.named_in(handshake.cookies(self.scope)):
            people = await threads.reads.run(partial(shared_devices.people_on, [device]))
            self.device, self.on_device = device, people[device]
        await self.follow(hub.table_group(self.table_id))
        self.fall_behind()

    async def refresh(self) -> None:
        try:
            revision, people, frame = await threads.reads.run(self._screen)
        except NoSuchTable as refusal:
            why = await threads.reads.run(self._why_put_out)
            await self.end(why or str(refusal), reverse("home"))
            return
        if self not in open_sockets:
            return
        reseated = people != self.people
        self.revision, self.people = revision, people
        await self.send(frame)
        if reseated:
            await self._report_presence()

    def _why_put_out(self) -> str:
        asked = self.table_id, self.user_id
        was_watching = bool(self.people) and self.user_id not in self.people
        return access.why_removed(*asked) or access.why_not_watching(*asked, just_now=was_watching)

    def _screen(self) -> tuple[int, tuple[int, ...], str]:
        snapshot = store.load_for(self.table_id, self.user_id)
        frame = frames.encode(self.screen_of(snapshot))
        return snapshot.revision, snapshot.people, frame

    def screen_of(self, snapshot: Snapshot) -> Json:
        return frames.screen(snapshot, self.user_id)

    async def hear(self, news: News) -> None:
        if news["kind"] == "table":
            await self.hear_change(news["revision"], (news["frames"] or {}).get(str(self.user_id)))
        elif news["kind"] == "here":
            await self.show_here(news["users"])
        elif news["kind"] == "aside" and self.people:  # Not before its access has been checked.
            if news.get("but") != self.user_id:
                await self.say_notice(news)
        elif news["kind"] == "read" and self.user_id in self.people:
            await self.say({"type": "read"})
        else:
            await super().hear(news)

    async def hear_change(self, revision: int, frame: str | None) -> None:
        if revision <= self.revision:
            return
        if frame and revision == self.revision + 1 and not self._catching_up:
            self.revision = revision
            await self.send(frame)
        else:
            self.fall_behind()

    async def answer(self, message: Json) -> Json | None:
        kind, asked = message.get("type"), (self.table_id, self.user_id, message)
        if kind == "move":
            self.active_at = time.monotonic()
            try:
                return await threads.moves.run(partial(messages.play, *asked))
            except Stale:
                self.fall_behind()
                raise
        if kind == "preview":
            return await threads.reads.run(partial(messages.preview, *asked))
        if kind == "looking" and self.looking != bool(message.get("value")):
            self.looking = not self.looking
            await self._report_presence()
        if kind == "active":
            await self._note_activity(message.get("ago"))
        return await super().answer(message)

    async def _note_activity(self, ago: object) -> None:
        was = self.looks
        seconds = min(ago, IDLE_AFTER + 1) if isinstance(ago, int) and ago > 0 else 0
        self.active_at = time.monotonic() - seconds
        if self.looks != was:
            await self._report_presence()

    async def show_here(self, users: list[int]) -> None:
        if self.people and users != self._here:
            self._here = users
            await self.say({"type": "here", "users": users})

    def left(self) -> None:
        spawn(self._report_presence())

    async def share_with(self, people: set[int]) -> None:
        """Someone may have been added to this socket's device, or taken off it."""
        if people != self.on_device:
            before, self.on_device = self.sharers, people
            await self._report_presence(also=before)

    async def _report_presence(self, also: Collection[int] = ()) -> None:
        if not self.people:
            return
        group = hub.table_group(self.table_id)
        own = {(self.table_id, user_id) for user_id in (*self.sharers, *also)}
        on_any_tab = {
            look
            for socket in hub.here().groups.get(group, ())
            if isinstance(socket, TableSocket)
            for look in own & socket.looks
        }

        def report() -> None:
            presence.renew(on_any_tab)
            presence.drop(own - on_any_tab)
            here = presence.here([(self.table_id, user_id) for user_id in self.people])
            hub.publish(group, {"kind": "here", "users": sorted(user for _, user in here)})

        await threads.presence.run(report)
