"""Who is told of the open tables, and how many in a second."""

import asyncio
import json

from accounts.services import blocks
from games.live import lobby
from games.live.home_socket import open_tables_frame, outlines
from games.selectors import open_tables
from games.selectors.open_tables import Reading, Row
from games.services import chat, guests, seating
from tests.games.views.pages import client_of
from tests.support.markup import parsed
from tests.support.tables import in_play, register, waiting_room


class Page:
    def __init__(self, user_id, rows):
        self.user_id, self.rows, self.told = user_id, rows, 0

    async def show(self, rows):
        self.rows, self.told = rows, self.told + 1


def room(free, pk=1):
    return Row(pk, "castelino", "", "waiting", free, ("Ann",))


def crowd(monkeypatch):
    """A lobby with a thousand pages, whose clock is the test."""
    monkeypatch.setattr(lobby.Lobby, "_keep_up", lambda self: asyncio.sleep(0))
    here, pages = lobby.Lobby(), [Page(number, (room(9),)) for number in range(1000)]
    for page in pages:
        here.enter(page)
    return here, pages


def test_a_thousand_pages_cost_two_hundred_messages_a_second_and_each_has_its_turn(monkeypatch):
    async def scenario():
        here, pages = crowd(monkeypatch)
        for second in range(5):
            await here.take(Reading((room(second),)))
            for _ in range(4):
                await here.serve(0.25)
            assert sum(page.told for page in pages) == 200 * (second + 1)
        assert {page.told for page in pages} == {1}

        for _ in range(20):
            await here.serve(0.25)
        assert {page.rows for page in pages} == {(room(4),)}

    asyncio.run(scenario())


def test_a_block_does_not_wait_for_its_pages_turn(monkeypatch):
    async def scenario():
        here, pages = crowd(monkeypatch)
        await here.take(Reading((room(1),)))

        await here.take(Reading((room(1),), hidden={999: {1}}))
        assert (pages[998].told, pages[999].rows) == (0, ())

    asyncio.run(scenario())


def test_pages_that_open_together_share_a_reading_but_none_takes_one_begun_before_it(monkeypatch):
    readings = []

    async def read(work):
        readings.append(Reading((room(len(readings)),)))
        await asyncio.sleep(0)
        return readings[-1]

    async def scenario():
        here = lobby.Lobby()
        await asyncio.gather(*(here.read() for _ in range(1000)))
        assert (len(readings), here.reading) == (2, readings[1])

    monkeypatch.setattr(lobby.threads.reads, "run", read)
    asyncio.run(scenario())


def test_one_reading_gives_everyone_the_list_that_their_own_page_has(
    host, guest, third, outsider, django_assert_num_queries
):
    invited, watcher, removed, blocker, blocked = map(register, ["In", "Wa", "Re", "Br", "Bd"])
    first = waiting_room(host, "easy", removed, size=4, listed=True, name="<b>Ours</b>")
    seating.remove(table_id=first.pk, user=host, seat_id=first.seats.get(user=removed).pk)
    first.invitations.create(user=invited, by=host)
    watched = in_play(guest, "easy", listed=True, spectators=True)
    guests.watch(table_id=watched.pk, user=watcher)
    seating.leave(table_id=in_play(third, guest, listed=True).pk, user=guest)
    in_play(host, guest, listed=True)
    waiting_room(host, size=2)
    blocks.block(by=blocker, blocked=third)
    blocks.block(by=guest, blocked=blocked)

    with django_assert_num_queries(4):
        reading = open_tables.read()

    assert len(reading.rows_for(outsider.pk)) == 3
    for user in (host, guest, third, outsider, invited, watcher, removed, blocker, blocked):
        rows = reading.rows_for(user.pk)
        drawn = parsed(client_of(user).get("/").text).find(id="open-tables")
        assert drawn.select("li") == sent((), rows).select("li")
        assert len(rows) == (3 if user == outsider else 2), user


def test_only_a_row_that_has_changed_is_sent_whole():
    rows = sent((room(2, pk=1), room(2, pk=2)), (room(2, pk=3), room(2, pk=2), room(1, pk=1)))

    assert [(it["id"], bool(it.contents)) for it in rows.select("li")] == [
        ("open-3", True),
        ("open-2", False),
        ("open-1", True),
    ]


def test_chat_changes_nothing_that_would_wake_a_home_page(host, guest):
    table = waiting_room(host, size=3, listed=True)

    def watched():
        return open_tables.read(), outlines([host.pk, guest.pk])

    before = watched()
    chat.say(table_id=table.pk, user=host, text="Anyone?")
    assert watched() == before

    seating.add_bot(table_id=table.pk, user=host, level="easy")
    reading, own = watched()
    assert reading != before[0]
    assert (own[host.pk] != before[1][host.pk], own[guest.pk]) == (True, before[1][guest.pk])


def test_a_spectators_page_is_woken_when_the_table_ends(host, outsider):
    table = in_play(host, "easy", listed=True, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    before = outlines([outsider.pk])

    seating.leave(table_id=table.pk, user=host)

    assert outlines([outsider.pk]) != before


def sent(before, rows):
    return parsed(json.loads(open_tables_frame(before, rows))["html"])
