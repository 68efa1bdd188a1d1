"""A signed-in browser's request, without a thread, so that hundreds can be under way at once."""

import asyncio
import http.client
import io
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.support.servers import Server

_CSRF = "x" * 32


@dataclass(frozen=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    seconds: float


async def ask(server: Server, path: str, key: str, form: dict[str, object] | None = None) -> Answer:
    """With a form, it is posted as htmx would."""
    began, body = time.perf_counter(), urlencode(form or {})
    lines = [
        f"{'POST' if form else 'GET'} {path} HTTP/1.1",
        f"Host: 127.0.0.1:{server.port}",
        f"Cookie: sessionid={key}; csrftoken={_CSRF}",
        "Accept: text/html",
        "Accept-Encoding: gzip",
        "Connection: close",
    ]
    if form:
        lines += [
            f"X-CSRFToken: {_CSRF}",
            "HX-Request: true",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        writer.write("\r\n".join([*lines, "", body]).encode())
        first, rest = await reader.readline(), await reader.read()
    finally:
        writer.close()
    headers = http.client.parse_headers(io.BytesIO(rest))
    return Answer(int(first.split()[1]), headers, time.perf_counter() - began)


async def ask_or_fail(
    server: Server, path: str, key: str, form: dict[str, object] | None = None
) -> None:
    if (status := (await ask(server, path, key, form)).status) != http.HTTPStatus.OK:
        raise RuntimeError(f"{path} answered {status}.")
