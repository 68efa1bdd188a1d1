import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.cluster.production import Production
from tests.support.http_pages import Visitor
from tests.support.needs import need
from tests.support.processes import wait_until
from tests.support.tables import PASSWORD

# All on one of pytest-xdist's workers, which then starts the only cluster.
pytestmark = pytest.mark.xdist_group("cluster")

A_TABLE = """
import json
from games.models import RoundSecret
from tests.support.sockets import session_key
from tests.support.tables import in_play, next_move, register

people = [register("North"), register("South")]
table = in_play(people[0], "easy", people[1])
print(json.dumps({
    "path": f"/ws/tables/{table.pk}/", "token": table.token, "move": next_move(table)[2],
    "seed": RoundSecret.objects.get().seed, "users": [person.pk for person in people],
    "keys": [session_key(person) for person in people],
}))
"""


@pytest.fixture(scope="module")
def cluster(postgresql, tmp_path_factory):
    folder, database = tmp_path_factory.mktemp("cluster"), postgresql.create_database("cluster")
    with Production(folder, database, BOT_PACE=0.01, LIMIT_SIGN_IN=3) as production:
        production.start()
        yield production


@pytest.fixture(autouse=True)
def _logs_for_a_failure(cluster):
    yield
    print(cluster.logs)


@pytest.fixture(scope="module")
def table(cluster):
    return SimpleNamespace(**json.loads(cluster.run("shell", "--no-imports", "-c", A_TABLE)))


def test_djangos_deployment_check_is_clean(cluster):
    assert "no issues (1 silenced)" in cluster.run("check", "--deploy", "--fail-level=DEBUG")


def test_the_health_checks_pass(cluster):
    _, _, *check = cluster.services["web1"]["healthcheck"]["test"]

    assert subprocess.run([sys.executable, *check], env=cluster.servers[0].env).returncode == 0
    assert wait_until((cluster.folder / "heartbeat").exists, "the worker's heartbeat")


def test_the_admin_is_set_up_over_https_by_a_link_that_no_log_holds(cluster):
    link = cluster.run("setup_link").strip().removeprefix(cluster.url)
    admin = cluster.visitor()

    answers = {"admin_name": "Host", "site_name": "Ours", "sign_up": "open"}
    answer = admin.submit(link, password=PASSWORD, **answers)

    assert admin.is_signed_in
    assert all(cookie.secure for cookie in admin.cookies)
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    assert link not in cluster.logs


def test_plain_http_is_sent_to_https(cluster):
    for port in (cluster.caddy.http_port, cluster.servers[0].port):
        answer = Visitor(f"http://localhost:{port}").get("/privacy/", allow_redirects=False)

        assert answer.headers["Location"] == f"{cluster.url}/privacy/"


def test_a_limit_follows_the_clients_own_address_from_server_to_server(cluster):
    need(sys.platform == "linux", "Run this on Linux, where all of 127.0.0.0/8 is loopback.")
    forgetful, neighbour = cluster.visitor("127.0.0.2"), cluster.visitor("127.0.0.3")

    def is_refused(visitor):
        return "Too many" in visitor.sign_in("Nobody", "a wrong password").text

    for number in range(3):
        forgetful.headers["X-Forwarded-For"] = (
            f"203.0.113.{number}"  # Which must count for nothing.
        )
        assert not is_refused(forgetful)

    assert is_refused(forgetful)
    assert not is_refused(neighbour)
    for server in cluster.servers:
        as_caddy = {"X-Forwarded-For": "127.0.0.2", "X-Forwarded-Proto": "https"}
        token = forgetful.cookies["csrftoken"]
        answer = Visitor(server.url).post(
            "/accounts/login/",
            {"login": "Nobody", "password": "a wrong password", "csrfmiddlewaretoken": token},
            headers=as_caddy | {"Origin": cluster.url, "Cookie": f"csrftoken={token}"},
        )
        assert "Too many" in answer.text


def test_presence_and_moves_reach_a_player_on_the_other_server(cluster, table):
    with cluster.socket(table.path, table.keys[1], cluster.servers[1]) as south:
        south.expect("here", users=table.users[1:])
        with cluster.socket(table.path, table.keys[0], cluster.servers[0]) as north:
            north.expect("here", users=table.users)
            south.expect("here", users=table.users)

            cluster.worker.stop()  # Or the bot's move may overtake, and both come as one screen.
            assert north.move(0, table.move)["type"] == "done"

            south.expect("update", version=1)
            cluster.worker.start()
            south.expect("update", version=2)  # The bot's, from the worker.
        south.expect("here", users=table.users[1:])


def test_caddy_outlasts_a_server_and_no_log_holds_a_secret_even_in_an_outage(
    cluster, table, postgresql
):
    visitor, invitation = cluster.visitor(), f"/join/{table.token}/"
    visitor.headers["Referer"] = cluster.url + invitation
    visitor.cookies["sessionid"] = table.keys[0]
    first, second = cluster.servers

    first.kill()
    with cluster.socket(table.path, table.keys[0]) as north:
        north.expect("screen")
    postgresql.stop()
    try:
        assert Visitor(second.url).get("/healthz").status_code == 503
        second.kill()
        assert visitor.get(invitation).status_code >= 500
    finally:
        postgresql.start()
    first.start()
    second.start()

    assert visitor.get("/healthz").status_code == 200
    assert "http.log.error" in cluster.caddy.log
    assert not [
        secret for secret in (table.token, table.seed, *table.keys) if secret in cluster.logs
    ]
