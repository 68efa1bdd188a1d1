import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress

import requests

from benchmarks.async_requests import ask
from games.models import ChatMessage
from games.storage import store
from hosting.process_lock import NOT_IN_STEP
from tests.support.http_pages import Visitor
from tests.support.processes import wait_until
from tests.support.servers import Server
from tests.support.sockets import session_key
from tests.support.tables import waiting_room


def test_a_body_past_the_limit_is_refused_with_the_limit_and_the_site_goes_on(site):
    visitor = Visitor(site.url)
    megabyte = b"x" * 2**20

    for body in (megabyte * 3, iter([megabyte] * 3)):  # With its length given, and in chunks.
        answer = visitor.post("/accounts/login/", body)
        assert (answer.status_code, "2.5 MB" in answer.text) == (413, True)

    assert visitor.sign_up("Guest").status_code == 302


def ask_until_unheard(line):
    """The server stops reading a connection whose answers pile up, but still holds it."""
    line.settimeout(0.5)
    with suppress(TimeoutError):
        while True:
            line.sendall(b"GET /static/site/parts.css HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)


def test_past_the_most_connections_a_newcomer_is_told_and_those_inside_go_on(start_site):
    site = start_site(CONNECTIONS_AT_ONCE=4)
    health = f"{site.url}/healthz"
    with requests.Session() as inside:
        assert inside.get(health).ok
        with ExitStack() as others:
            for _ in range(3):
                line = others.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            ask_until_unheard(line)

            refused = requests.get(health)

            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "60")
            assert "as many pages open as it can hold" in refused.text
            assert inside.get(health).ok
        wait_until(lambda: requests.get(health).ok, "room for a newcomer")


def test_a_second_server_on_one_folder_with_no_redis_says_so(migrated_folder):
    with Server(DATA_DIR=migrated_folder) as first, Server(DATA_DIR=migrated_folder) as second:
        assert NOT_IN_STEP not in first.log
        assert NOT_IN_STEP in second.log


def test_requests_wait_for_a_stalled_one_and_past_the_depth_are_put_off_at_once(start_site, host):
    site = start_site(REQUESTS_AT_ONCE=1, REQUESTS_WAITING=2)
    table, key = waiting_room(host, size=2), session_key(host)

    def say(text):
        return asyncio.run(ask(site, f"/tables/{table.pk}/chat/", key, {"text": text}))

    with ThreadPoolExecutor(4) as browsers, store.changing(table.pk):
        asked = [browsers.submit(say, text) for text in "abcd"]
        put_off = next(as_completed(asked)).result()
        assert requests.get(f"{site.url}/healthz").ok

    assert (put_off.status, "Retry-After" in put_off.headers) == (503, True)
    assert sorted(it.result().status for it in asked) == [200, 200, 200, 503]
    assert ChatMessage.objects.count() == 3
