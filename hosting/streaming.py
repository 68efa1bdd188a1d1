"""A long JSON file, made piece by piece while it is sent, without holding up the tables."""

import json
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db import close_old_connections
from django.http import StreamingHttpResponse

SECONDS_AT_A_STRETCH = 0.003
LONGEST_REST = 0.1
_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)

# One for all streams, so that together they take one database connection and half of a core.
_thread = ThreadPoolExecutor(1, thread_name_prefix="streams")


class StreamingJsonResponse(StreamingHttpResponse):
    """An iterator among the values of `data` is written as a list, and read only as it is sent.

    Under ASGI, Django alone would read a plain iterator to its end before sending any of it. It
    would compress an asynchronous one as many gzip files in a row, which not every client reads.
    """

    def __init__(self, data: dict[str, Any], **more: Any) -> None:
        super().__init__(_with_rests(pieces(data)), content_type="application/json", **more)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        content = iter(self)
        following = sync_to_async(_following, thread_sensitive=False, executor=_thread)
        while (piece := await following(content)) is not None:
            yield piece


def pieces(data: dict[str, Any]) -> Iterator[str]:
    """`data` as JSON, with a line for each key and for each item of a list."""
    yield "{"
    for place, (key, value) in enumerate(data.items()):
        yield f"{',' if place else ''}\n  {_dumps(key)}: "
        if isinstance(value, Iterator | list):
            yield "["
            for number, item in enumerate(value):
                yield f"{',' if number else ''}\n    {_dumps(item)}"
            yield "]"
        else:
            yield _dumps(value)
    yield "\n}"


def _with_rests(content: Iterator[str]) -> Iterator[str]:
    """Sleep between pieces: else a move waits 5 ms each time that it needs the GIL back."""
    worked, began = 0.0, time.perf_counter()
    for piece in content:
        worked += time.perf_counter() - began
        if worked > SECONDS_AT_A_STRETCH:
            time.sleep(min(worked, LONGEST_REST))
            worked = 0
        yield piece
        began = time.perf_counter()


def _following(content: Iterator[bytes]) -> bytes | None:
    try:
        return next(content, None)
    finally:
        close_old_connections()
