"""Every address of a table, with the wrong method and the wrong person."""

import pytest

from games import urls
from games.models import Table
from games.services import guests
from tests.games.views.pages import HTMX, client_of, url, without_tokens
from tests.support.markup import parsed
from tests.support.tables import in_play, play_round, waiting_room

READS = [
    ("table",),
    ("room",),
    ("table-manage",),
    ("table-scores",),
    ("table-record",),
    ("table-hint",),
    ("table-screen",),
    ("table-curtain",),
    ("table-curtain-due",),
    ("round-review", 0),
    ("round-shuffle", 0),
    ("round-coach", 0),
]
WRITES = [
    ("room-act", "start"),
    ("table-act", "pause"),
    ("table-rematch",),
    ("table-move",),
    ("table-preview",),
    ("table-dismiss",),
    ("table-decline",),
    ("table-stop-watching",),
    ("table-coach",),
    ("round-practice", 0),
]
BOTH = [
    ("table-join",),
    ("table-setup",),
    ("table-chat",),
    ("table-chat-news",),
    ("table-questions",),
]
ASKED = [("get", it) for it in READS + BOTH] + [("post", it) for it in WRITES + BOTH]


@pytest.fixture
def table(host, guest):
    table = in_play(host, guest, spectators=True)
    play_round(table)
    return table


def test_no_address_of_a_table_is_left_out_of_these_tests():
    assert {route[0] for _, route in ASKED} == {path.name for path in urls.of_a_table}


def test_to_an_outsider_a_private_table_is_the_same_as_a_missing_one(table, host, outsider):
    client = client_of(outsider)
    for private in (table, waiting_room(host, size=3)):
        for method, (name, *rest) in ASKED:
            answers = [
                getattr(client, method)(url(name, table_id, *rest))
                for table_id in (private.pk, 999_999, 10**30)
            ]
            assert len({(it.status_code, without_tokens(it)) for it in answers}) == 1, name
            assert answers[0].status_code == (
                302 if name in ("table-decline", "table-stop-watching") else 404
            ), name
        assert Table.objects.get(pk=private.pk).revision == private.revision


def test_someone_signed_out_is_sent_to_sign_in(table, client):
    for method, (name, *rest) in ASKED:
        response = getattr(client, method)(url(name, table, *rest))
        assert response.url.startswith(url("account_login")), name


def test_the_wrong_method_is_refused(table, host):
    client = client_of(host)
    for method, routes in (("post", READS), ("get", WRITES), ("delete", BOTH)):
        for name, *rest in routes:
            assert getattr(client, method)(url(name, table, *rest)).status_code == 405, name
    assert client.get(url("play-now")).status_code == 405
    assert client.get(url("forget-rules", 1)).status_code == 405
    for route in (("home",), ("rules", "castelino"), ("profile", host), ("join-arrive", "x")):
        assert client.post(url(*route)).status_code == 405
    for route in (("new-table",), ("join-code",), ("join", table.token)):
        assert client.delete(url(*route)).status_code == 405


def test_a_spectator_can_look_but_gets_no_chat_no_link_and_no_say(table, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    client = client_of(outsider)

    for name, *rest in (("table-manage",), ("table-scores",), ("round-review", 0), ("table-join",)):
        page = client.get(url(name, table, *rest))
        assert page.status_code == 200
        assert table.token not in page.text
    assert client.get(url("table-chat", table)).status_code == 404
    for name, *rest in (("table-chat",), ("table-act", "pause"), ("table-rematch",)):
        assert client.post(url(name, table, *rest)).status_code == 404


def test_an_unknown_action_is_not_found(table, host):
    for name in ("table-act", "room-act"):
        assert client_of(host).post(url(name, table, "juggle")).status_code == 404


@pytest.mark.parametrize("name", ["table-scores", "table-chat", "table-manage"])
def test_a_side_panel_is_a_part_for_htmx_and_otherwise_a_page(table, host, name):
    client = client_of(host)
    root = name.replace("table", "panel")

    assert parsed(client.get(url(name, table), headers=HTMX).text).find()["id"] == root
    page = parsed(client.get(url(name, table)).text)
    assert page.h1
    assert page.find(id=root)
