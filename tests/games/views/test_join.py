import pytest
from bs4 import BeautifulSoup

from accounts.models import User
from accounts.services import blocks
from games.models import Table
from games.services import guests, seating, tables
from games.storage import store
from hosting.models import Site
from tests.games.views.pages import client_of, read, url, words
from tests.support.tables import PASSWORD, in_play, play_game, waiting_room


@pytest.fixture
def table(host):
    return waiting_room(host, size=3)


def seated(table):
    return [player.name for player in store.load(table.pk).players]


def link(table):
    return url("join", table.token)


def test_opening_a_link_changes_nothing_and_asks_who_is_joining(table, guest):
    assert "Join as Guest, or someone else?" in read(guest, "join", table.token)
    assert Table.objects.get().revision == table.revision


def test_joining_twice_takes_one_seat(table, guest):
    for _ in range(2):
        assert client_of(guest).post(link(table)).url == table.get_absolute_url()

    assert seated(table) == ["Host", "Guest"]
    assert "You have a seat here, Guest" in read(guest, "join", table.token)


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("account_quick_signup", {"username": "North"}),
        ("account_signup", {"username": "North", "password1": PASSWORD}),
        ("account_login", {"login": "guest", "password": PASSWORD}),
    ],
)
def test_someone_signed_out_lands_in_the_seat_even_on_an_invitation_only_site(
    table, guest, client, route, fields
):
    Site(pk=1, sign_up="invitation").save()
    onward = client.get(link(table)).context["next"]

    page = client.post(url(route), {**fields, "next": onward}, follow=True)

    assert page.redirect_chain[-1][0] == table.get_absolute_url()
    assert seated(table) == ["Host", fields.get("username", "Guest")]


def test_someone_else_on_a_shared_tablet_gets_the_seat(table, guest):
    client = client_of(guest)

    page = client.post(url("account_logout"), {"next": link(table)}, follow=True)
    fields = {"username": "North", "next": page.context["next"]}
    client.post(url("account_quick_signup"), fields, follow=True)

    assert seated(table) == ["Host", "North"]


def test_the_arrival_address_seats_nobody_who_did_not_set_out_from_the_link(table, guest, client):
    arrival = url("join-arrive", table.token)

    assert client_of(guest).get(arrival).url == client.get(arrival).url == link(table)
    assert seated(table) == ["Host"]


def test_arriving_after_the_last_seat_went_says_so(host, guest, client):
    table = waiting_room(host, size=2)
    onward = client.get(link(table)).context["next"]
    seating.join(table_id=table.pk, user=guest)

    fields = {"username": "North", "next": onward}
    page = client.post(url("account_quick_signup"), fields, follow=True)

    assert "This table is full" in words(page)
    assert "Every seat at this table is taken" in words(client.post(link(table), follow=True))


def test_a_closed_site_offers_only_signing_in(table, client):
    Site(pk=1, sign_up="closed").save()

    page = words(client.get(link(table)))

    assert "not taking new players" in page
    assert "Take a seat" not in page


def test_a_seat_that_was_left_is_taken_over_but_not_by_someone_who_held_another(
    host, guest, third, outsider
):
    table = in_play(host, guest, third)
    assert "No seat is free" in read(outsider, "join", table.token)
    for user in (guest, third):
        seating.leave(table_id=table.pk, user=user)

    assert read(outsider, "join", table.token).count("in place of") == 2
    client_of(outsider).post(link(table), {"position": 2})

    assert seated(table)[2] == "Outsider"
    assert "You have held another seat" in read(third, "join", table.token)


def test_watching_is_offered_and_allowed_only_where_the_host_says(host, guest, outsider):
    shut, open_to_all = in_play(host, guest), in_play(host, guest, spectators=True)
    client = client_of(outsider)

    assert "Watch the game" not in read(outsider, "join", shut.token)
    assert "not opened this table" in words(client.post(link(shut), {"watch": ""}, follow=True))
    assert "Watch the game" in read(outsider, "join", open_to_all.token)
    client.post(link(open_to_all), {"watch": ""})
    assert store.load(open_to_all.pk).watchers == {outsider.pk}


@pytest.fixture
def left(host, guest, third):
    """A game that may be watched, with a seat that Third has left."""
    table = in_play(host, guest, third, spectators=True)
    seating.leave(table_id=table.pk, user=third)
    return table


def offers(client, table):
    """Where each button of the signed-out form leads, by its last word in the address."""
    buttons = BeautifulSoup(client.get(link(table)).content, "html.parser").select(
        "button[name=next]"
    )
    return {it["value"].rpartition("=")[2]: it["value"] for it in buttons}


@pytest.mark.parametrize("wish", ["watch", "seat"])
def test_someone_signed_out_chooses_between_watching_and_a_seat_that_was_left(left, client, wish):
    fields = {"username": "North", "next": offers(client, left)[wish]}

    page = client.post(url("account_quick_signup"), fields, follow=True)

    assert page.redirect_chain[-1][0] == left.get_absolute_url()
    assert ("North" in seated(left)) == (b'id="hand"' in page.content) == (wish == "seat")


def test_a_seat_that_comes_free_meanwhile_is_not_given_to_a_watcher(host, guest, third, client):
    table = in_play(host, guest, third, spectators=True)
    [onward] = offers(client, table).values()
    seating.leave(table_id=table.pk, user=third)

    client.post(url("account_quick_signup"), {"username": "North", "next": onward}, follow=True)

    assert "North" not in seated(table)
    assert store.load(table.pk).watchers == {User.objects.named("North").pk}


def test_signing_in_takes_over_no_hand_and_leads_a_player_to_their_own(left, outsider, client):
    def sign_in(name):
        client.logout()
        fields = {
            "login": name,
            "password": PASSWORD,
            "next": client.get(link(left)).context["next"],
        }
        return client.post(url("account_login"), fields, follow=True).redirect_chain[-1][0]

    assert sign_in("outsider") == link(left)
    assert "Outsider" not in seated(left)
    assert sign_in("guest") == left.get_absolute_url()


def test_an_ended_tables_link_names_nobody_and_invites_nobody_to_the_site(host, guest, client):
    Site(pk=1, sign_up="invitation").save()
    over, cancelled = in_play(host, guest, options={"rounds": 1}), waiting_room(host, guest)
    play_game(over)
    tables.cancel(table_id=cancelled.pk, user=host)

    for table, said in ((over, "This game is over"), (cancelled, "This table was cancelled")):
        page = words(client.get(link(table)))
        assert said in page
        assert "Guest" not in page
    client.post(url("account_quick_signup"), {"username": "North"})
    assert User.objects.named("North") is None


def test_a_blocked_person_is_told_at_the_door_and_sees_no_names(table, host, guest):
    blocks.block(by=host, blocked=guest)

    page = read(guest, "join", table.token)
    client_of(guest).post(link(table))

    assert "You cannot join this table" in page
    assert "Host" not in page
    assert seated(table) == ["Host"]


def test_a_broken_link_offers_the_code_box(client, db):
    page = client.get(url("join", "half-a-link"))

    assert page.status_code == 404
    assert "Table code" in words(page)


@pytest.mark.parametrize("listed", [True, False])
def test_a_listed_or_invited_person_joins_without_learning_the_link_or_code(host, guest, listed):
    in_play(host, guest)
    table = waiting_room(host, size=3, listed=listed)
    if not listed:
        guests.invite(table_id=table.pk, user=host, guest=guest)
    client = client_of(guest)

    page = client.get(table.get_absolute_url(), follow=True)

    assert page.redirect_chain == [(url("table-join", table), 302)]
    assert table.token not in page.text
    assert f"{table.code[:3]} {table.code[3:]}" not in page.text
    for _ in range(2):
        assert client.post(url("table-join", table)).url == table.get_absolute_url()
    assert seated(table) == ["Host", "Guest"]


def test_a_code_is_found_however_it_is_typed(table, client):
    spaced = f" {table.code[:3].lower()} - {table.code[3:]} "
    for typed in (table.code, spaced, f"Come and play: http://kitchen.test{link(table)}"):
        assert client.post(url("join-code"), {"code": typed}).url == link(table)


@pytest.mark.parametrize("typed", ["AAAAAA", "---", "", "\0", "x" * 501])
def test_a_wrong_code_is_refused_and_kept(table, client, typed):
    form = client.post(url("join-code"), {"code": typed}).context["code_form"]

    assert form.errors
    assert form["code"].value() == typed


def test_guesses_are_limited_for_a_person_and_for_an_address(table, guest, third, client, settings):
    rates = {"table_code": (2, 600, "tries"), "table_code_address": (3, 600, "tries from here")}
    settings.RATE_LIMITS = settings.RATE_LIMITS | rates

    def guess(by, code="AAAAAA", **where):
        return by.post(url("join-code"), {"code": code}, **where)

    assert [guess(client_of(guest)).status_code for _ in range(3)] == [200, 200, 429]
    assert guess(client_of(third)).status_code == 200
    assert "Too many tries from here" in words(guess(client, table.code))
    assert guess(client, table.code, REMOTE_ADDR="192.0.2.7").url == link(table)
    assert client.get(link(table)).status_code == 200
