"""Actions sent to a real server, and what the players' sockets hear."""

from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from tests.support.sockets import Socket, cookie, session_key
from tests.support.staff import REASON, page_of

CSRF = "c" * 32


def press_at(site, user, row, button, **answers):
    post_at(site, user, page_of(row, button), reason=REASON, **answers)


def post_at(site, user, path, **answers):
    cookies = f"{cookie(session_key(user))['Cookie']}; {settings.CSRF_COOKIE_NAME}={CSRF}"
    headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
    body = urlencode({"csrfmiddlewaretoken": CSRF, **answers})
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request("POST", path, body, headers)
    assert connection.getresponse().status == 302
    connection.close()


def test_each_action_reaches_an_open_table(site, admin, table, report, host, guest):
    with Socket.at(site, table, host) as hosts, Socket.at(site, table, guest) as guests:
        press_at(site, admin, report, "warn")
        assert REASON in guests.expect("notice")["text"]
        assert "acted on your report" in hosts.expect("notice")["text"]

        press_at(site, admin, table, "pause")
        assert "paused your game" in hosts.expect("notice")["text"]

        pages = {"name": "Ours", "sign_up": "open", "contact": "Ring.", "privacy": "Little."}
        post_at(site, admin, reverse("admin:hosting_site_change", args=[1]), notice="Tea!", **pages)
        assert hosts.expect("notice")["text"] == "Tea!"

        press_at(site, admin, guest, "rename", name="South")
        while "South" not in str(hosts.frames):
            hosts.receive()

        press_at(site, admin, guest, "deactivate")
        assert REASON in guests.expect("gone")["reason"]
