"""Links, the client's address, and what a proxy is believed about."""

import pytest

from core import limits, qr
from hosting import links
from hosting.server.proxy import as_the_client_sent_it
from tests.support.markup import parsed


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        ("127.0.0.1:8000", "computer"),
        ("localhost", "computer"),
        ("[::1]:8000", "computer"),
        ("192.168.1.20:8000", "home"),
        ("kitchen.local", "home"),
        ("kitchen", "home"),
        ("cards.example.com", "anywhere"),
    ],
)
def test_a_link_says_from_where_it_works(rf, host, reach):
    request = rf.get("/", headers={"Host": host})

    assert links.absolute("/a/", request) == f"http://{host}/a/"
    assert links.reach(request) == reach


def test_a_link_made_at_the_serving_computer_works_on_the_home_network(rf, settings):
    settings.HOME_URL = "http://192.168.1.20:8000"
    request = rf.get("/", headers={"Host": "127.0.0.1:8000"})

    assert links.absolute("/a/", request) == links.absolute("/a/") == f"{settings.HOME_URL}/a/"
    assert links.reach(request) == "home"


def test_the_public_address_wins(rf, settings):
    settings.SITE_URL = "https://cards.example.com"
    request = rf.get("/", headers={"Host": "192.168.1.20"})

    assert links.absolute("/a/", request) == "https://cards.example.com/a/"
    assert links.reach(request) == "anywhere"


def test_a_qr_code_is_named_and_needs_no_inline_style():
    drawing = qr.svg("https://cards.example.com/<script>")

    assert parsed(drawing).find("svg", {"role": "img", "aria-label": "QR code"})
    assert "style" not in drawing
    assert "script" not in drawing


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
    ],
)
def test_a_home_counts_as_one_address(rf, address, counted_as):
    assert limits.client_address(rf.get("/", REMOTE_ADDR=address)) == counted_as


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client", "scheme"),
    [
        ("127.0.0.1", b"203.0.113.9", "203.0.113.9", "https"),
        ("127.0.0.1", b"198.51.100.1, 203.0.113.9", "203.0.113.9", "https"),
        ("127.0.0.1", b"\xff junk", "127.0.0.1", "https"),
        ("192.168.1.30", b"203.0.113.9", "192.168.1.30", "http"),
    ],
)
def test_only_what_a_trusted_proxy_added_is_believed(peer, forwarded_for, client, scheme):
    headers = [(b"x-forwarded-for", forwarded_for), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}

    scope = as_the_client_sent_it(scope)

    assert (scope["client"][0], scope["scheme"]) == (client, scheme)
