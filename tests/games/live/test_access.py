"""Who may open a socket, and for how long."""

import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest
import requests
from asgiref.sync import async_to_sync, sync_to_async
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.services import blocks, sanctions
from games.live import handshake, sweep
from games.models import Move
from games.services import guests, tables
from tests.games.views.pages import client_of
from tests.support.markup import parsed
from tests.support.sockets import Socket
from tests.support.tables import in_play


@pytest.fixture
def table(transactional_db, host, guest):
    return in_play(host, guest)


def last_words(socket):
    with pytest.raises(ConnectionClosed):
        while True:
            socket.receive()
    return socket.frames


def test_an_outsider_gets_nothing_and_cannot_tell_that_a_table_exists(site, table, outsider):
    heard = [
        last_words(Socket(site.url, f"/ws/tables/{number}/", outsider))
        for number in (table.pk, table.pk + 1, 10**30)
    ]
    signed_out = last_words(Socket(site.url, f"/ws/tables/{table.pk}/"))

    assert heard == [[{"type": "gone", "reason": "You are not at this table.", "url": "/"}]] * 3
    assert [(frame["type"], frame["url"]) for frame in signed_out] == [("gone", "/accounts/login/")]


def test_an_absurd_table_id_does_not_stop_the_check_of_other_sockets(table, monkeypatch):
    monkeypatch.setattr(sweep, "GRACE", 0)
    # A pool's thread would keep its connection to the test database.
    monkeypatch.setattr(sweep.threads, "reads", Mock(run=lambda read: sync_to_async(read)()))
    absurd, behind = Mock(table_id=10**30, revision=-1), Mock(table_id=table.pk, revision=0)

    async def check():
        await sweep._check_tables([absurd, behind])
        await asyncio.sleep(0.01)

    async_to_sync(check)()

    assert behind.fall_behind.called


def test_a_socket_from_another_origin_or_to_no_route_is_refused(site, table, host):
    path = f"/ws/tables/{table.pk}/"
    for origin in ("http://elsewhere.test", f"http://127.0.0.1:{site.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            Socket(site.url, path, host, origin=origin)
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site.url, "/ws/other/", host)


@pytest.mark.parametrize(
    ("origin", "host_header", "allowed"),
    [
        ("https://cards.test", "cards.test", True),
        ("https://cards.test", "127.0.0.1:8000", True),
        ("http://kitchen.test:8000", "kitchen.test:8000", True),
        ("http://cards.test", "cards.test", False),
        ("https://cards.test:444", "cards.test", False),
        ("", "cards.test", False),
    ],
)
def test_the_origin_must_be_exactly_the_host_or_the_sites_address(
    settings, origin, host_header, allowed
):
    settings.SITE_URL = "https://cards.test"
    headers = [(b"origin", origin.encode()), (b"host", host_header.encode())]

    assert (handshake.session_key({"headers": headers}) is not None) is allowed


def test_signing_out_ends_that_devices_sockets_and_no_others(site, table, host):
    with Socket.at(site, table, host) as tablet, Socket.at(site, table, host) as phone:
        token = "t" * 32
        requests.post(
            f"{site.url}/accounts/logout/",
            cookies={"sessionid": tablet.key, "csrftoken": token},
            data={"csrfmiddlewaretoken": token},
        ).raise_for_status()

        assert "signed out" in tablet.expect("gone")["reason"]
        assert phone.move(0, {"type": "declare"})["type"] == "done"


def test_a_lost_suspension_and_a_lost_change_of_password_still_end_sockets(
    site, table, host, guest
):
    with Socket.at(site, table, host) as one, Socket(site.url, "/ws/home/", guest) as other:
        other.expect("changed")

        sanctions.suspend(user=host, until=timezone.now() + timedelta(days=1), reason="Rudeness")
        guest.set_password("a new one altogether")
        guest.save()

        assert "Rudeness" in last_words(one)[-1]["reason"]
        assert "password" in last_words(other)[-1]["reason"]


def test_a_person_has_a_limit_of_open_sockets(start_site, table, host):
    site = start_site(SOCKETS_A_USER=2)
    with Socket.at(site, table, host) as first, Socket.at(site, table, host):
        (refusal,) = last_words(Socket(site.url, "/ws/home/", host))
        assert "2 pages" in refusal["reason"]

        first.close()

        assert Socket.at(site, table, host).first["type"] == "screen"


def test_moves_and_messages_have_a_rate(start_site, table, host):
    site = start_site(LIMIT_MOVES="2/600", SOCKET_MESSAGES_A_SECOND=10)
    with Socket.at(site, table, host) as socket:
        socket.move(0, {})
        socket.move(0, {})
        assert "Too many moves" in socket.move(0, {"type": "declare"})["reason"]

        for _ in range(100):
            socket.send(type="ping")

        assert socket.expect("refused", id=None)["reason"].startswith("Too many messages")
        assert Move.objects.count() == 0


@pytest.mark.parametrize(("cause", "word"), [("closed", "spectators"), ("block", "share")])
def test_a_spectator_who_is_put_out_is_told_why(site, host, guest, outsider, cause, word):
    table = in_play(host, guest, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    browser = client_of(outsider)

    with Socket.at(site, table, outsider) as watching:
        if cause == "closed":
            terms = {"listed": False, "hints": True, "pace": None}
            tables.configure(table_id=table.pk, user=host, spectators=False, **terms)
            assert word in parsed(browser.get(table.get_absolute_url()).text).find(id="why").text
        else:
            blocks.block(by=guest, blocked=outsider)

        assert word in watching.expect("gone")["reason"]

    # A later socket must not tell at which tables the person who blocked them sits.
    later = last_words(Socket(site.url, f"/ws/tables/{table.pk}/", outsider))
    assert "share" not in later[-1]["reason"]
