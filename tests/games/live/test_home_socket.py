from accounts.services import blocks
from games.services import seating
from games.storage import store
from tests.support.sockets import Socket
from tests.support.tables import in_play, next_move, waiting_room


def at_home(site, user):
    socket = Socket(site.url, "/ws/home/", user)
    socket.expect("changed")
    if "open_tables" not in {frame["type"] for frame in socket.frames}:
        socket.expect("open_tables")
    return socket


def test_home_hears_when_the_turn_passes_and_is_sent_no_cards(site, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot")
    with at_home(site, guest) as home, Socket.at(site, table, host) as mover:
        mover.move(*next_move(table)[1:])
        assert sorted(frame["type"] for frame in home.drain()) == ["changed", "open_tables"]

        while store.load(table.pk).turn == 0:
            mover.move(*next_move(table)[1:])

        home.expect("changed")
        assert {frame["type"] for frame in home.frames} == {"changed", "open_tables"}


def test_home_learns_of_a_listed_table_even_if_the_news_was_lost(site, host, outsider):
    with at_home(site, outsider) as home:
        waiting_room(host, size=2, listed=True)

        assert "1 seat free" in home.expect("open_tables")["html"]


def test_a_page_that_is_sent_the_open_tables_is_not_made_to_fetch_them(site, host, guest, outsider):
    table = waiting_room(host, size=3, listed=True)
    with (
        Socket(site.url, "/ws/home/", outsider) as home,
        Socket(site.url, "/ws/night/", outsider) as night,
    ):
        assert "2 seats free" in home.expect("open_tables")["html"]
        night.expect("changed")

        seating.join(table_id=table.pk, user=guest)
        assert "1 seat free" in home.expect("open_tables")["html"]

        assert [frame["type"] for frame in home.drain()].count("changed") == 1
        assert night.drain() == [{"type": "changed"}]


def test_a_block_or_making_a_table_private_takes_it_off_the_page(site, host, guest, outsider):
    shunned, kept = (waiting_room(it, size=3, listed=True) for it in (host, guest))
    with Socket(site.url, "/ws/home/?open-tables=sent", outsider) as home:
        assert f"open-{shunned.pk}" in home.expect("open_tables")["html"]

        blocks.block(by=host, blocked=outsider)
        html = home.expect("open_tables")["html"]
        assert (f"open-{shunned.pk}" in html, f"open-{kept.pk}" in html) == (False, True)

        with store.changing(kept.pk) as row:
            row.listed = False
        assert "<li" not in home.expect("open_tables")["html"]
