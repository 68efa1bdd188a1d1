"""The offer to keep a seat safe."""

from django.test import Client

from accounts.models import User
from games.services import seating, tables
from tests.accounts.helpers import who
from tests.games.views.pages import url, words
from tests.support.tables import in_play, play_turn, waiting_room

OFFER = "Keep your seat safe"


def join_by_name(table):
    phone = Client()
    door = phone.get(url("join", table.token))
    fields = {"username": "North", "next": door.context["next"] + "?to=seat"}
    return phone, phone.post(url("account_quick_signup"), fields, follow=True)


def test_it_is_made_once_in_the_waiting_room(host):
    table = waiting_room(host, size=2)

    phone, room = join_by_name(table)

    assert OFFER in words(room)
    assert OFFER not in words(phone.get(url("table", table)))
    tables.start(table_id=table.pk, user=host)
    assert OFFER not in words(phone.get(url("table", table)))


def test_it_waits_while_it_is_the_newcomers_turn(host, guest):
    table = in_play(host, guest)
    seating.leave(table_id=table.pk, user=host)

    phone, on_turn = join_by_name(table)
    assert table.seats.get(position=0).user == User.objects.named("North")
    assert OFFER not in words(on_turn)
    play_turn(table)

    assert OFFER in words(phone.get(url("table", table)))


def test_its_link_leads_another_browser_to_the_seat_once(host):
    table = waiting_room(host, size=2)
    phone, _ = join_by_name(table)
    link = phone.post(url("account_make_code"), {"next": url("table", table)}).context["link"]

    def follow(browser):
        page = browser.get(link)
        fields = {**page.context["form"].initial, "next": page.context["next"]}
        return browser.post(url("account_code"), fields, follow=True)

    safari, late = Client(), Client()
    assert follow(safari).context["next"] == url("table", table)
    follow(late)
    assert (who(safari), who(phone), who(late)) == ("North", "North", None)
