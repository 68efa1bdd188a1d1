"""What the hub tells sockets. These are plain dicts, so they cross the channel layer unchanged."""

from typing import Literal, NotRequired, TypedDict


class TableChanged(TypedDict):
    kind: Literal["table"]
    revision: int
    frames: dict[str, str] | None  # By user id. A socket with none reads its whole screen.
    home: bool  # Whether the change shows on its players' home pages.


class Here(TypedDict):
    """The players who are looking at a table."""

    kind: Literal["here"]
    users: list[int]


class Aside(TypedDict):
    """A notice for a table's own pages. Home pages that follow the table do not show it."""

    kind: Literal["aside"]
    text: str
    topic: NotRequired[str]  # With `seconds`, as in a `Notice`.
    seconds: NotRequired[int]
    but: NotRequired[int]  # The id of a user to skip, who gets a different message.


class Notice(TypedDict):
    """A notice for every page that receives it."""

    kind: Literal["notice"]
    text: str
    path: NotRequired[str]  # Where it is answered.
    topic: NotRequired[str]  # It replaces the last on this topic. With no text, it only removes it.
    seconds: NotRequired[int | None]  # For how long it is true.


class HomeChanged(TypedDict):
    kind: Literal["home"]


class Seated(TypedDict):
    """One person has been dealt into a table from a night's lobby."""

    kind: Literal["seated"]
    lobby: str  # Both are paths.
    table: str


class ChatRead(TypedDict):
    """One person's unread chat has changed. No table has."""

    kind: Literal["read"]


class AccessChanged(TypedDict):
    """One of a person's sign-ins may have ended."""

    kind: Literal["access"]


News = TableChanged | Here | Aside | Notice | HomeChanged | Seated | ChatRead | AccessChanged
