"""The lobby and the board, while games are on."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import blocks, own_data
from clubs.models import Attendance, Chair, ClubGame, Night, NightTable
from clubs.presenters import night_board
from clubs.services import members
from core.errors import Refused
from games.models import Seat, Table
from games.services import guests, last_round, seating, tables
from games.storage import store
from tests.games.views.pages import client_of, queries, read, tap, url
from tests.support.clubs import enrol, place_of
from tests.support.markup import parsed
from tests.support.nights import come, deal, lobby_of, night_of, press, regulars
from tests.support.pads import just, send, standing, write
from tests.support.staff import list_of, make_moderator, page_of
from tests.support.tables import play_game, play_move, play_round, wind_on


def three_rounds_of_castelino(host, count):
    night, people = lobby_of(host, count, game="castelino")
    night.club.rules = {"castelino": {"options": {"rounds": 3}}}
    night.club.save()
    return night, people


def test_opening_the_lobby_counts_as_arriving_but_undoes_no_choice(host, guest):
    night = night_of(regulars(host, 0)[0])
    enrol(night.club, guest)
    page = parsed(client_of(guest).get(night.get_absolute_url()).text)
    assert page.select("#arrival")
    assert not Attendance.objects.exists()

    press(guest, night, "arrive")
    assert "You are in for game 1" in read(guest, "night", night.club, night)
    press(host, night, "playing", playing="no", member_id=place_of(night.club, guest).pk)
    press(guest, night, "arrive")

    assert "You are not playing" in read(guest, "night", night.club, night)


def test_the_organiser_sees_who_has_wandered_off(host):
    night, (looking, gone) = lobby_of(host, 2)
    client_of(looking).get(url("night-news", night.club, night))

    page = parsed(client_of(host).get(night.get_absolute_url()).text)

    assert [it.get_text() for it in page.select("#away bdi")] == [gone.name]


def test_the_board_has_the_round_the_scores_and_who_is_waited_for_and_reads_no_card(host):
    night, _ = three_rounds_of_castelino(host, 4)
    table, client = deal(night)[0].table, client_of(host)
    before = client.get(url("night-news", night.club, night)).json()["stamp"]
    play_round(table)
    wind_on(table, timedelta(minutes=5))
    snapshot = store.load(table.pk)

    with CaptureQueriesContext(connection) as made:
        board = parsed(client.get(night.get_absolute_url()).text).select_one("#board")

    said = " ".join(board.get_text().split())
    assert "Round 2 of 3" in said
    assert f"Waiting for {snapshot.players[snapshot.turn].name}, 5 min" in said
    assert tuple(int(it.get_text()) for it in board.select(".total")) == snapshot.totals
    assert not [it for it in made if "roundsecret" in it["sql"] or "games_move" in it["sql"]]
    assert client.get(url("night-news", night.club, night)).json()["stamp"] != before


def test_a_latecomer_takes_one_bots_seat_and_never_a_second(host, guest):
    night, _ = three_rounds_of_castelino(host, 6)
    deal(night)
    enrol(night.club, guest)
    press(guest, night, "arrive")
    assert "Take a bot’s seat" in read(guest, "night", night.club, night)

    assert [press(guest, night, "take-a-seat") for _ in range(2)] == ["", ""]
    seating.leave(table_id=Seat.objects.get(user=guest).table_id, user=guest)

    assert press(guest, night, "take-a-seat") == "Guest has already had a seat in this game."
    assert "Take a bot’s seat" not in read(guest, "night", night.club, night)


def test_a_seat_that_was_left_is_nobodys_second_by_the_tables_link_either(host, guest):
    night, _ = three_rounds_of_castelino(host, 8)
    aster, bluebell = deal(night)
    gone, hopper = (it.table.seats.first().user for it in (aster, bluebell))
    seating.leave(table_id=aster.table_id, user=gone)

    for _ in range(2):  # While at their own table, and after leaving it.
        with pytest.raises(Refused, match="already had a seat"):
            seating.join(table_id=aster.table_id, user=hopper)
        if bluebell.table.seats.filter(user=hopper):
            seating.leave(table_id=bluebell.table_id, user=hopper)
    seating.join(table_id=bluebell.table_id, user=hopper)
    late = enrol(night.club, guest)
    seating.join(table_id=aster.table_id, user=guest)

    assert [it.table for it in late.chairs.all()] == [aster]
    assert Attendance.objects.get(member=late).playing


def test_whoever_hosts_a_nights_table_cannot_change_its_terms(host):
    table = deal(three_rounds_of_castelino(host, 4)[0])[0].table
    terms = {"listed": False, "hints": True, "spectators": False, "pace": None}

    with pytest.raises(Refused, match="same terms"):
        tables.configure(table_id=table.pk, user=table.host, **terms)

    assert "host's settings" not in read(table.host, "table-manage", table)


def test_a_member_who_watches_has_a_way_back_to_the_lobby_and_a_guest_goes_home(host, outsider):
    night, _ = three_rounds_of_castelino(host, 4)
    table = deal(night)[0].table

    for user, way in ((host, night.get_absolute_url()), (outsider, "/")):
        guests.watch(table_id=table.pk, user=user)
        assert ("night’s lobby" in read(user, "table-manage", table)) == (user == host)
        assert client_of(user).post(url("table-stop-watching", table)).url == way


def test_the_board_leaves_out_a_pads_round_that_came_after_the_win(host):
    night, _ = lobby_of(host, 4, real_cards=True)
    pad = deal(night)[0].pad
    pad.options |= {"target_score": 5000, "melts": [50, 90], "melt_steps": [3000]}
    pad.save()
    write(host, pad, 0, 700, 900)
    write(host, pad, 1, 100, 7000)

    send(host, pad, 0, just(6000, 900), replaces=standing(pad).rounds[0].key, insist="yes")

    [shown] = night_board.board(NightTable.objects.all(), list(night.club.members.all()))
    assert [side.total for side in shown.sides] == [6000, 900]


def test_a_nights_pad_leads_back_to_its_lobby_until_the_night_is_over(host):
    night, _ = lobby_of(host, 4, real_cards=True)
    pad = deal(night)[0].pad
    write(host, pad, 0, 700, 900)

    def way_on():
        return parsed(client_of(host).get(pad.get_absolute_url()).text).select_one("#winners a")

    assert way_on()["href"] == night.get_absolute_url()
    press(host, night, "end")
    assert way_on().get_text() == "Play again"


def test_whoever_sits_out_is_told_so(host):
    night, people = lobby_of(host, 5)
    deal(night, spare="sit-out")

    told = [it for it in people if "You sit out game 1" in read(it, "night", night.club, night)]

    assert told == [Chair.objects.get(table=None).member.user]


def test_a_latecomer_is_not_seated_with_someone_who_blocked_them(host, guest):
    night, people = three_rounds_of_castelino(host, 3)
    deal(night)
    late = enrol(night.club, guest)
    blocks.block(by=people[0], blocked=guest)

    assert press(host, night, "take-a-seat", member_id=late.pk) == "This seating is not possible."


def test_the_organiser_watches_and_seats_a_stand_in(host):
    night, people = three_rounds_of_castelino(host, 4)
    table = deal(night)[0].table

    watching = tap(host, "night-act", night.club, night, "watch", table_id=table.pk)
    press(host, night, "stand-in", table_id=table.pk, player_id=people[0].pk)

    assert watching["HX-Redirect"] == table.get_absolute_url()
    snapshot = store.load_for(table.pk, host.pk)
    assert [it.user_id for it in snapshot.players if it.has_stand_in] == [people[0].pk]


def test_the_last_round_is_called_at_every_table_and_no_player_can_undo_it(host):
    night, _ = three_rounds_of_castelino(host, 8)
    ahead, behind = (it.table for it in deal(night))
    play_round(ahead)
    play_move(behind)

    press(host, night, "last-round", number=1)

    with pytest.raises(Refused, match="organiser has called"):
        last_round.play_on(table_id=behind.pk, user=behind.host, number=0)
    play_game(ahead)
    play_game(behind)
    assert (ahead.rounds.count(), behind.rounds.count(), ClubGame.objects.count()) == (2, 1, 2)


def test_an_ended_night_deals_no_more_until_it_is_opened_again(host):
    night, _ = lobby_of(host, 4, real_cards=True)
    deal(night)

    press(host, night, "end")
    assert press(host, night, "deal", number=2) == "This night is over."
    press(host, night, "put-back")

    assert press(host, night, "deal", number=2) == ""


def test_someone_who_is_removed_is_not_dealt_in(host):
    night, people = lobby_of(host, 5)
    members.remove(club_id=night.club_id, user=host, member_id=place_of(night.club, people[0]).pk)

    deal(night)

    assert (Table.objects.count(), Seat.objects.filter(user=people[0]).count()) == (1, 0)


def test_nights_are_in_a_players_download_and_their_name_goes_with_their_account(host):
    night, (going, staying, *_) = lobby_of(host, 4, real_cards=True)
    press(going, night, "reply", coming="yes")
    deal(night)
    name, moderator = going.name, client_of(make_moderator())

    (own,) = own_data.export(going)["game_nights"]
    assert (own["coming"], own["seated"]) == (True, [{"game": 1, "table": "Aster"}])
    assert "friend 0" in moderator.get(page_of(night)).text
    assert page_of(night) in moderator.get(list_of(Night, q="tuesday")).text

    own_data.delete(user=going)

    assert (Attendance.objects.count(), Chair.objects.exclude(member=None).count()) == (3, 4)
    assert name not in read(staying, "night", night.club, night)
    assert name not in read(staying, "night-sheet", night.club, night, 1)
    assert "friend 0" not in moderator.get(page_of(night)).text


@pytest.mark.parametrize("real_cards", [False, True])
def test_a_nights_pages_take_the_same_queries_however_many_come(host, guest, real_cards):
    def counted(organiser, size):
        club, _ = regulars(organiser, size)
        for week in range(size // 4):
            night_of(club, hours=100 * (week + 1))
        night, client = come(night_of(club, real_cards=real_cards)), client_of(organiser)
        deal(night)
        client.get("/")
        paths = [url(name, club, night) for name in ("night", "night-news", "night-calendar")]
        paths += [url(name, club) for name in ("club", "club-nights", "night-couples")]
        return [queries(client, it) for it in [*paths, url("night-sheet", club, night, 1)]]

    assert counted(host, 4) == counted(guest, 13)
