"""Whoever is out of a club is off its tables, and an organiser has the last word at each."""

from functools import partial
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from clubs.models import ClubGame
from clubs.services import departures, members, table_removals
from core.errors import Refused
from games.models import Seat, Status, Table
from games.selectors import audit
from games.services import guests, move_gate, rematches, seating
from games.services.locked import move_effects
from games.storage import store
from tests.clubs.test_club import quick_club
from tests.games.services.test_races import at_once
from tests.games.views.pages import client_of, tap, url
from tests.support.clubs import club_of, club_table, place_of, scored
from tests.support.markup import parsed
from tests.support.nights import deal, lobby_of
from tests.support.sockets import PATIENCE, Socket
from tests.support.tables import in_play, next_move, play_game, play_move, register

CALL = "https://call.example/club"


def to_member(service, club, user):
    organiser = club.members.organisers().first().user
    service(club_id=club.pk, user=organiser, member_id=place_of(club, user).pk)


remove = partial(to_member, members.remove)
WAYS_OUT = {
    "removed": remove,
    "claim undone": partial(to_member, members.undo_claim),
    "left": lambda club, user: departures.leave(club_id=club.pk, user=user),
}


@pytest.fixture
def club(host, guest):
    club = quick_club(host, guest)
    club.call_link = CALL
    club.save()
    return club


def to_the_last_move(table):
    """Gives the move that would finish the game. Each is tried, and the last rolled back."""
    while True:
        user_id, version, move = next_move(table)
        with transaction.atomic():
            play_move(table, move)
            if table.status == Status.FINISHED:
                transaction.set_rollback(True)
                asked = {"user_id": user_id, "version": version, "move": move}
                return partial(move_gate.play, table_id=table.pk, **asked)


def manage(user, club, table, **fields):
    return client_of(user).post(url("club-table-manage", club, table), fields, follow=True)


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_out_of_the_club_is_off_every_one_of_its_tables(club, host, guest, way_out):
    finished = club_table(club, guest, host)
    play_game(finished)
    going, room = club_table(club, guest, host), club_table(club, guest, host, start=False)
    alone, watched = club_table(club, guest, "easy"), club_table(club, host, "easy")
    invited = club_table(club, host, size=2, start=False)
    guests.watch(table_id=watched.pk, user=guest)
    guests.invite(table_id=invited.pk, user=host, guest=guest)
    private, client = in_play(host, guest), client_of(guest)
    assert CALL in client.get(url("table", finished)).text

    WAYS_OUT[way_out](club, guest)

    for table in (finished, going, room, alone, watched, invited):
        for name in ("table", "table-screen", "table-chat", "table-join"):
            assert client.get(url(name, table)).status_code == 404
        assert client.post(url("table-chat", table), {"text": "Hello"}).status_code == 404
        assert store.load(table.pk).host_id != guest.pk
    with pytest.raises(Refused):
        rematches.rematch(table_id=finished.pk, user=guest)
    now = store.load(going.pk)
    assert (now.host_id, now.people, bool(now.players[0].bot)) == (host.pk, (host.pk,), True)
    assert store.load(alone.pk).status == Status.CLOSED
    assert store.load(rematches.rematch(table_id=finished.pk, user=host).pk).people == (host.pk,)
    assert store.load(private.pk).admits(guest.pk)
    assert guest.results.filter(table=finished).exists()
    assert audit.findings(finished.pk) + audit.findings(going.pk) == []


def test_no_link_or_invitation_admits_a_removed_member_until_they_are_back(club, host, guest):
    table = club_table(club, host, guest)
    remove(club, guest)

    for fields in ({}, {"watch": "yes"}):
        client_of(guest).post(url("join", table.token), fields)
    with pytest.raises(Refused):
        guests.invite(table_id=table.pk, user=host, guest=guest)
    assert not store.load(table.pk).admits(guest.pk)

    to_member(members.bring_back, club, guest)
    client_of(guest).post(url("join", table.token))
    assert store.load(table.pk).seat_of(guest.pk) == 1


def test_an_open_socket_ends_with_the_removal(site, club, host, guest):
    table = club_table(club, host, guest)
    with Socket.at(site, table, guest) as socket:
        remove(club, guest)

        assert socket.expect("gone")


def test_a_game_that_ends_after_the_removal_does_not_score_for_them(club, host, guest):
    scored(club, ([host], 900), ([guest], 400), pad=1)
    table = club_table(club, host, guest)
    to_the_last_move(table)
    remove(club, guest)

    play_game(table)
    scored(club, ([host], 900), ([guest], 100), pad=2)
    scored(club, ([host], 900), ([guest], 450), pad=1)

    assert table.results.filter(user=guest, credited=True).exists()
    assert [it.total for it in place_of(club, guest).results.all()] == [450]


def test_someone_removed_under_an_earlier_release_is_taken_off(club, host, guest, outsider):
    table, elsewhere = (
        club_table(club, host, guest, outsider),
        club_table(club_of(guest), guest, "easy"),
    )
    club.members.filter(user=guest).update(left_at=timezone.now(), removed=True)

    table_removals.clear_removed()

    assert store.load(table.pk).people == (host.pk, outsider.pk)
    assert store.load(elsewhere.pk).people == (guest.pk,)


@pytest.mark.parametrize("start", [False, True])
def test_an_organiser_puts_anyone_out_and_only_an_organiser_undoes_it(
    club, host, guest, outsider, start
):
    table, watcher = club_table(club, guest, outsider, start=start), register("Wil")
    guests.watch(table_id=table.pk, user=watcher)
    page = parsed(client_of(host).get(url("club-table-manage", club, table)).text)
    offered = [int(it["value"]) for it in page.select("[name=put_out]")]
    assert offered == [guest.pk, outsider.pk, watcher.pk]

    for person in (outsider, outsider, watcher):
        manage(host, club, table, put_out=person.pk)
    tap(guest, "room-act", table, "allow-back", person=outsider.pk)

    for person in (outsider, watcher):
        for fields in ({}, {"watch": "yes"}):
            client_of(person).post(url("join", table.token), fields)
        assert not store.load(table.pk).admits(person.pk)
        assert person.notes.count() == 1
    manage(host, club, table, allow_back=outsider.pk)
    seating.join(table_id=table.pk, user=outsider)
    assert not outsider.notes.exists()
    manage(host, club, table, put_out=guest.pk)
    assert store.load(table.pk).host_id == outsider.pk


def test_nobody_who_is_not_at_the_table_is_put_out_or_named(club, host, guest, outsider):
    table = club_table(club, guest, host)

    for person in (outsider.pk, host.pk, 10**17, "x"):
        assert outsider.name not in manage(host, club, table, put_out=person).text

    assert not table.removals.exists()
    assert not outsider.notes.exists()


def test_an_organiser_closes_a_nights_table_and_the_night_goes_on(host):
    night, people = lobby_of(host, 4)
    [dealt] = deal(night)
    for path in (night.get_absolute_url(), night.club.get_absolute_url()):
        link = url("club-table-manage", night.club, dealt.table)
        assert link in client_of(host).get(path).text
        assert link not in client_of(people[0]).get(path).text

    for _ in range(2):
        manage(host, night.club, dealt.table, close="yes")

    assert Table.objects.get().status == Status.CLOSED
    assert not ClubGame.objects.exists()
    assert [it.notes.count() for it in people] == [1] * 4
    assert len(deal(night, 2)) == 1


def test_a_finished_game_is_not_closed(club, host, guest):
    table = club_table(club, guest, "easy")
    play_game(table)

    manage(host, club, table, close="yes")

    assert store.load(table.pk).status == Status.FINISHED


@pytest.mark.django_db(transaction=True)
def test_a_removal_misses_no_seat_that_is_taken_at_the_same_moment(club, host, guest):
    """Only PostgreSQL exercises the row locks."""
    for _ in range(4):
        room = club_table(club, host, size=2, start=False)

        at_once(partial(seating.join, table_id=room.pk, user=guest), partial(remove, club, guest))

        assert not Seat.objects.filter(user=guest).exists()
        to_member(members.bring_back, club, guest)


@pytest.mark.django_db(transaction=True)
def test_a_removal_during_a_games_last_move_does_not_deadlock(club, host, guest, monkeypatch):
    """Only PostgreSQL exercises the row locks. SQLite runs one after the other."""
    table = club_table(club, host, guest)
    last_move = to_the_last_move(table)
    make, moving_now, club_held = move_effects.make, Event(), Event()
    take_off_all = table_removals.take_off_all

    def with_the_table_held(*args, **terms):
        moving_now.set()
        assert connection.vendor == "sqlite" or club_held.wait(PATIENCE)
        return make(*args, **terms)

    def with_the_club_held(*args):
        club_held.set()
        take_off_all(*args)

    def removal():
        assert moving_now.wait(PATIENCE)
        remove(club, guest)

    monkeypatch.setattr(move_effects, "make", with_the_table_held)
    monkeypatch.setattr(table_removals, "take_off_all", with_the_club_held)
    at_once(last_move, removal)
    play_game(table)

    assert not table.seats.filter(user=guest).exists()
    assert ClubGame.objects.count() == 1
