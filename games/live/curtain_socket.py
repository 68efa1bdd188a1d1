"""The curtain's socket. It keeps a device's players marked as present, and carries no card."""

from core.errors import Refused
from games.live import frames
from games.live.table_socket import TableSocket
from games.rules.game import Json
from games.storage.snapshot import Snapshot


class CurtainSocket(TableSocket):
    def screen_of(self, snapshot: Snapshot) -> Json:
        return frames.CHANGED

    async def hear_change(self, revision: int, frame: str | None) -> None:
        await super().hear_change(revision, None)

    async def answer(self, message: Json) -> Json | None:
        if message.get("type") in ("move", "preview"):
            raise Refused("The curtain is down. Open the table to play.")
        return await super().answer(message)
