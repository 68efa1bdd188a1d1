"""A few moments at a table, in which every kind of socket message is sent."""

from contextlib import ExitStack

from tests.support.http_pages import Visitor
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move, register


def what_is_heard(site):
    """Every key of every message, as "update.lines.version: int"."""
    north, east, south = map(register, ["North", "East", "South"])
    table = in_play(north, east, south)
    with ExitStack() as sockets:
        home = sockets.enter_context(Socket(site.url, "/ws/home/", north))
        first, second = (sockets.enter_context(Socket.at(site, table, it)) for it in (north, east))
        home.expect("changed")
        first.expect("here", users=[north.pk, east.pk])
        second.send(type="looking", value=False)
        first.expect("here", users=[north.pk])
        first.send(type="ping")
        first.expect("pong")

        _, version, move = next_move(table)
        move = {key: value for key, value in move.items() if key != "seat"}
        first.ask(type="preview", request={"selected": move["throw"]})
        second.move(version, move)
        first.move(version, move)
        second.expect("update", version=version + 1)

        posted = _post_move_and_leave(site, table, second.key)
        first.expect("notice")
        second.expect("gone")

    heard = [(frame["type"], frame) for it in (home, first, second) for frame in it.frames]
    return sorted({key for name, it in [*heard, ("POST", posted)] for key in _keys(name, it)})


def _post_move_and_leave(site, table, session):
    visitor, path = Visitor(site.url), f"/tables/{table.pk}/"
    visitor.cookies["sessionid"] = session
    visitor.get(path)
    headers = {"Origin": site.url, "X-CSRFToken": visitor.cookies["csrftoken"]}
    _, version, move = next_move(table)
    message = {"type": "move", "id": "posted", "version": version, "move": move}
    answer = visitor.post(f"{path}move/", json=message, headers=headers).json()
    assert answer["type"] == "done"
    visitor.post(f"{path}manage/leave/", headers=headers, allow_redirects=False)
    return answer


def _keys(name, value, depth=2):
    yield f"{name}: {type(value).__name__}"
    for part in value if isinstance(value, list) else [value]:
        if isinstance(part, dict) and depth:
            for key, inner in part.items():
                yield from _keys(f"{name}.{key}", inner, depth - 1)
