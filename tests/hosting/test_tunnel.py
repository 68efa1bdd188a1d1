"""A family's server with SITE_URL, behind a proxy that does what a tunnel does."""

from tests.support.caddy import Caddy, caddy_program
from tests.support.http_pages import Visitor
from tests.support.processes import free_port
from tests.support.sockets import Socket


def test_the_public_address_has_https_for_pages_cookies_and_sockets(start_site, tmp_path):
    caddy_program()
    port = free_port()
    url = f"https://localhost:{port}"
    site = start_site(SITE_URL=url)

    with Caddy(tmp_path, port=port, servers=[site]) as tunnel:
        guest = Visitor(url, verify=tunnel.authority)
        signed_up = guest.sign_up("Guest")
        with Socket(url, "/ws/home/", key=guest.cookies["sessionid"], ssl=tunnel.tls) as socket:
            assert socket.expect("changed") == {"type": "changed"}

    assert all(cookie.secure for cookie in guest.cookies)
    assert signed_up.headers["Strict-Transport-Security"] == "max-age=15552000"
    assert f"wss://localhost:{port}" in signed_up.headers["Content-Security-Policy"]


def asking_for(site, host, headers=None):
    headers = {"Host": host, **(headers or {})}
    return Visitor(site.url).get("/privacy/", headers=headers, allow_redirects=False)


def test_with_an_https_address_home_is_sent_there_too_but_not_for_good(start_site):
    public = f"https://cards.localhost:{free_port()}"
    site = start_site(SITE_URL=public)

    for host in ("127.0.0.1:8000", "192.168.1.20:8000", "kitchen.local:8000"):
        answer = asking_for(site, host)
        assert (answer.status_code, answer.headers["Location"]) == (302, f"{public}/privacy/")
    assert asking_for(site, "cards.localhost").status_code == 301
    assert f"{public}/setup/" in site.log


def test_a_host_can_keep_plain_http_for_the_home_alone(start_site):
    public = f"https://cards.localhost:{free_port()}"
    site = start_site(SITE_URL=public, HOME_ACCESS="yes")
    assert asking_for(site, "kitchen.local:8000").status_code == 200
    at_home = Visitor(site.url)

    at_home.sign_up("Host")

    assert at_home.is_signed_in
    with Socket(site.url, "/ws/home/", key=at_home.cookies["sessionid"]) as socket:
        assert socket.expect("changed") == {"type": "changed"}
    stranger = asking_for(site, "kitchen.local:8000", {"X-Forwarded-For": "203.0.113.9"})
    for answer in (stranger, asking_for(site, "cards.localhost")):
        assert answer.headers["Location"] == f"{public}/privacy/"
    assert asking_for(site, "elsewhere.example.com").status_code == 400


def test_lan_serves_plain_http_only_to_private_addresses(start_site):
    site = start_site("--lan")
    tablet, stranger = {"X-Forwarded-For": "192.168.1.30"}, {"X-Forwarded-For": "203.0.113.9"}

    assert asking_for(site, "kitchen.local", tablet).status_code == 200
    assert asking_for(site, "kitchen.local", stranger).status_code == 403
    by_tunnel = stranger | {"X-Forwarded-Proto": "https"}
    assert asking_for(site, "kitchen.local", by_tunnel).status_code == 200
