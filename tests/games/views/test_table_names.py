from unittest import mock

import pytest

from games.models import Table
from games.services import guests
from games.services.locked import table_calls
from games.storage import store
from tests.games.views.pages import client_of, fields_of, read, tap, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, waiting_room

NAME = "Gran's <b>Sunday</b>"


def send_form(user, path, **changes):
    client = client_of(user)
    return client.post(path, fields_of(client.get(path), "setup") | changes)


def test_a_table_is_named_as_it_is_opened_and_renamed_in_the_room(host):
    send_form(host, url("new-table"), name="  Sunday \n night\u202e ")
    table = Table.objects.get()
    assert table.name == "Sunday night"

    send_form(host, url("table-setup", table), name=NAME)

    assert store.load(table.pk).title == NAME


def test_the_name_is_text_on_every_page_that_names_the_table(host, guest, outsider):
    in_play(host, guest)
    table = waiting_room(host, size=3, name=NAME, listed=True)
    guests.invite(table_id=table.pk, user=host, guest=guest)

    for user in (host, guest, outsider):
        assert NAME in read(user, "home")
    for user, path in ((host, url("table", table)), (outsider, url("join", table.token))):
        page = parsed(client_of(user).get(path).text)
        assert NAME in page.title.get_text()
        assert page.select_one("h1:has(bdi)").get_text() == NAME
        assert table.card_game.name in page.main.get_text()


def test_a_finished_game_keeps_its_name(host, guest):
    table = in_play(host, guest, name=NAME, options={"rounds": 1})
    play_game(table)

    for route in (("home",), ("profile", host), ("table", table), ("table-scores", table)):
        assert NAME in read(host, *route), route


def test_a_notification_names_the_game_and_the_table(host, guest):
    table = in_play(host, guest, name="Sunday")

    with mock.patch.object(table_calls, "notify") as notify:
        table_calls.your_turn(store.load(table.pk), host.pk)

    sent = notify.call_args.kwargs
    assert sent["about"] == "Castelino's Card Game at “Sunday”"
    assert sent["body"] == f"It is your turn in {sent['about']} with Guest."


@pytest.mark.parametrize("typed", ["", "  ", "\u200b"])
def test_the_host_takes_the_name_away_in_play(host, guest, typed):
    table = in_play(host, guest, name="Sunday")
    assert "Only the host" in words(tap(guest, "table-act", table, "settings", name="Mine"))

    tap(host, "table-act", table, "settings", name=typed)

    assert store.load(table.pk).title == table.card_game.name


def test_a_name_too_long_is_refused_and_kept_in_its_box(host, guest):
    page = send_form(host, url("new-table"), name="x" * 41)

    assert "That name has 41 characters. The most is 40." in words(page)
    assert fields_of(page, "setup")["name"] == "x" * 41
    panel = tap(host, "table-act", in_play(host, guest), "settings", name="x" * 41)
    assert "The most is 40." in words(panel)
