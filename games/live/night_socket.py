"""The socket of a game night's lobby. It reads nothing, since a whole room is seated at once."""

from games.live import frames
from games.live.consumer import Socket


class NightSocket(Socket):
    async def opened(self) -> None:
        await self.follow()
        await self.say(frames.CHANGED)  # Its page may have missed `seated` while offline.
