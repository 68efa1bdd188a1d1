"""A family's server with SITE_URL, behind a proxy that does what a tunnel does."""

import pytest

from tests.support.browsing import Visitor
from tests.support.caddy import Caddy, caddy_program
from tests.support.processes import free_port
from tests.support.sockets import Socket


@pytest.fixture
def family(start_site):
    return start_site(SITE_URL="https://cards.example.com")


def test_the_public_address_has_https_for_pages_cookies_and_sockets(start_site, tmp_path):
    caddy_program()
    port = free_port()
    url = f"https://localhost:{port}"
    site = start_site(SITE_URL=url)

    with Caddy(tmp_path, port=port, servers=[site]) as tunnel:
        guest = Visitor(url, verify=tunnel.authority)
        signed_up = guest.sign_up("Guest")
        with Socket(url, "/ws/home/", key=guest.cookies["sessionid"], ssl=tunnel.tls) as socket:
            assert socket.receive() == {"type": "changed"}

    assert all(cookie.secure for cookie in guest.cookies)
    assert "max-age" in signed_up.headers["Strict-Transport-Security"]
    assert f"wss://localhost:{port}" in signed_up.headers["Content-Security-Policy"]


def test_home_keeps_plain_http_while_the_public_address_insists_on_https(family):
    at_home = Visitor(family.url)

    def asking_for(host):
        return at_home.get("/privacy/", headers={"Host": host}, allow_redirects=False)

    at_home.sign_up("Host")

    assert at_home.is_signed_in
    with Socket(family.url, "/ws/home/", key=at_home.cookies["sessionid"]) as socket:
        assert socket.receive() == {"type": "changed"}
    assert asking_for("kitchen.local:8000").status_code == 200
    public = asking_for("cards.example.com")
    assert public.headers["Location"] == "https://cards.example.com/privacy/"
    assert asking_for("elsewhere.example.com").status_code == 400
