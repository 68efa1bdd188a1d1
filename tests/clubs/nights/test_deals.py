"""The button, and what may be changed before it is pressed."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.db import connection

from accounts.services import blocks
from clubs import seating
from clubs.models import Chair, Sitting, Spare
from clubs.services.nights import attendance, deals
from core.errors import Refused
from games.models import Seat, Table
from games.services import assigned_tables
from games.storage import store
from tests.games.views.pages import client_of, read, url, words
from tests.support.clubs import club_table, enrol, place_of, scored
from tests.support.markup import parsed
from tests.support.nights import come, deal, lobby_of, night_of, press, regulars
from tests.support.pads import write


def partners(tables):
    snapshots = [store.load(it.table_id) for it in tables]
    return {
        frozenset(it.players[at].user_id for at in side) for it in snapshots for side in it.sides
    }


def test_one_button_deals_named_tables_and_the_organiser_need_not_sit(host):
    night, people = lobby_of(host, 9)
    assert "9 people make 3 tables of 4, with 3 bots." in read(host, "night", night.club, night)

    assert [press(host, night, "deal", number=1) for _ in range(2)] == ["", ""]

    tables = Table.objects.order_by("pk")
    assert [it.name for it in tables] == ["Aster", "Bluebell", "Clover"]
    assert {(it.status, it.listed, it.of_club.club) for it in tables} == {
        ("playing", False, night.club)
    }
    seated = Seat.objects.exclude(user=None).values_list("user", flat=True)
    assert sorted(seated) == [it.pk for it in people]
    news = client_of(people[0]).get(url("night-news", night.club, night)).json()
    assert news["table"] == tables.get(seats__user=people[0]).get_absolute_url()


def test_two_presses_at_once_deal_once(host, transactional_db):
    night, _ = lobby_of(host, 8)

    def deal_it(_):
        try:
            deals.deal(night_id=night.pk, user=host, number=1)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(deal_it, range(2)))

    assert (Table.objects.count(), Seat.objects.count()) == (2, 8)


def test_a_deal_that_is_cut_off_leaves_nothing_and_can_be_pressed_again(host):
    night, _ = lobby_of(host, 8)
    whole = assigned_tables.deal

    def cut_off(**table):
        if table["name"] == "Bluebell":
            raise SystemExit
        return whole(**table)

    with mock.patch.object(assigned_tables, "deal", cut_off), pytest.raises(SystemExit):
        deal(night)

    assert not Table.objects.exists()
    assert len(deal(night)) == Table.objects.count() == 2


def test_those_still_at_a_table_are_not_dealt_into_the_next_game(host):
    night, _ = lobby_of(host, 4)
    deal(night)

    assert press(host, night, "deal", number=2) == "Nobody is waiting for a game."
    assert press(host, night, "deal", number=7) == "The next game is game 2."


def test_partners_from_the_seasons_other_games_are_not_repeated(host):
    night, (a, b, c, d) = lobby_of(host, 4)
    scored(night.club, ([a, b], 1), ([c, d], 2))
    scored(night.club, ([a, c], 1), ([b, d], 2))

    assert partners(deal(night)) == {frozenset((a.pk, d.pk)), frozenset((b.pk, c.pk))}


def test_a_couple_stays_together_until_it_is_separated(host):
    night, people = lobby_of(host, 8)
    one, other = (place_of(night.club, it).pk for it in people[:2])
    scored(night.club, (people[:2], 1), (people[2:4], 2))
    client, path = client_of(host), url("night-couples", night.club)

    page = client.post(path, {"one": one, "other": other}, follow=True)

    assert frozenset(it.pk for it in people[:2]) in partners(deal(night))
    couple = parsed(page.text).select_one("[name=separate]")["value"]
    assert "Separate" not in words(client.post(path, {"separate": couple}, follow=True))
    assert "two different" in words(client.post(path, {"one": one, "other": one}, follow=True))


def test_people_take_turns_sitting_out(host):
    night, _ = lobby_of(host, 5, real_cards=True)
    press(host, night, "terms", spare=Spare.SIT_OUT)

    for number in range(1, 6):
        deal(night, number)

    assert len(set(Chair.objects.filter(table=None).values_list("member"))) == 5


def test_a_swap_is_made_once_and_what_was_seen_is_what_is_dealt(host):
    night, people = lobby_of(host, 8)
    press(host, night, "propose", number=1)
    sitting = Sitting.objects.get()
    one, other = (it.chairs.all()[0] for it in sitting.tables.all())
    swap = {"version": sitting.version, "one": f"chair-{one.pk}", "other": f"chair-{other.pk}"}

    assert [press(host, night, "swap", **swap) for _ in range(2)] == ["", deals.CHANGED]
    assert "Aster" not in read(people[0], "night", night.club, night)
    assert press(host, night, "deal", number=1, version=sitting.version) == deals.CHANGED
    press(host, night, "deal", number=1, version=Sitting.objects.get().version)

    assert Seat.objects.get(table__name="Aster", position=one.position).user == other.member.user


def test_someone_who_steps_out_after_the_seating_is_not_dealt_in(host):
    night, people = lobby_of(host, 4)
    press(host, night, "propose", number=1)
    attendance.set_playing(night_id=night.pk, user=people[0], playing=False)

    said = press(host, night, "deal", number=1, version=Sitting.objects.get().version)

    assert said.startswith(f"{people[0].name} cannot play this game")
    assert not Table.objects.exists()


def test_a_block_keeps_two_apart_and_no_swap_can_bring_them_together(host):
    night, people = lobby_of(host, 8)
    blocks.block(by=people[0], blocked=people[1])
    press(host, night, "propose", number=1)
    one, other = (Chair.objects.get(member__user=it) for it in people[:2])
    beside = other.table.chairs.exclude(pk=other.pk)[0]
    swap = {"version": one.sitting.version, "one": f"chair-{one.pk}", "other": f"chair-{beside.pk}"}

    assert one.table != other.table
    assert press(host, night, "swap", **swap) == "This seating is not possible."
    assert "block" not in read(host, "night", night.club, night).lower()


def test_where_a_block_cannot_be_kept_the_organiser_reads_no_more_than_that(host):
    night, people = lobby_of(host, 4)
    blocks.block(by=people[0], blocked=people[1])

    assert press(host, night, "deal", number=1) == "This seating is not possible."
    assert not Sitting.objects.exists()


def test_a_night_has_only_so_many_games_and_none_before_its_lobby_opens(host, monkeypatch):
    night, _ = lobby_of(host, 4, real_cards=True, hours=3)
    monkeypatch.setattr(deals, "MOST_GAMES", 1)

    with pytest.raises(Refused, match="opens half an hour before"):
        deal(night)
    press(host, night, "open")
    deal(night)
    with pytest.raises(Refused, match="can have 1 games"):
        deal(night, 2)


def test_with_real_cards_the_seating_is_a_sheet_and_a_pad_for_each_table(host):
    club, people = regulars(host, 2)
    for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "<b>Gus</b>"):
        enrol(club, name)
    night = come(night_of(club, real_cards=True))

    tables = deal(night)

    sheet = parsed(client_of(people[0]).get(url("night-sheet", club, night, 1)).text)
    index = {it.dt.get_text(): it.dd.get_text() for it in sheet.select("dl > div")}
    on_pads = {player.name: it.name for it in tables for player in it.pad.players.all()}
    assert len(index) == 9
    assert {name: where for name, where in index.items() if where != "sits out"} == on_pads
    assert not Table.objects.exists()

    write(host, tables[0].pad, 0, 1200, 300)
    winners = [it.member.name for it in tables[0].chairs.filter(side=0).order_by("position")]
    assert f"{' and '.join(winners)} won" in read(people[0], "night", club, night)


def test_someone_at_as_many_tables_as_is_allowed_is_named_and_nothing_is_dealt(host, settings):
    night, people = lobby_of(host, 4)
    settings.TABLES_A_USER = 1
    club_table(night.club, people[2], size=3, start=False)

    assert press(host, night, "deal", number=1).startswith(f"{people[2].name} cannot play")
    assert not Sitting.objects.exists()


@pytest.mark.parametrize("command", [deals.propose, deals.deal])
def test_a_seating_is_worked_out_with_no_lock_and_takes_in_who_came_meanwhile(
    host, transactional_db, monkeypatch, command
):
    night, people = lobby_of(host, 4)
    attendance.set_playing(night_id=night.pk, user=people[0], playing=False)
    arrange, held = seating.arrange, []

    def while_someone_comes(*args, **terms):
        held.append(connection.in_atomic_block)
        attendance.set_playing(night_id=night.pk, user=people[0], playing=True)
        return arrange(*args, **terms)

    monkeypatch.setattr(seating, "arrange", while_someone_comes)
    command(night_id=night.pk, user=host, number=1)

    assert held == [False, False]
    assert {it.member.user for it in Chair.objects.exclude(table=None)} == set(people)


def test_a_seating_that_no_longer_fits_the_lobby_is_not_stored(host, monkeypatch):
    night, people = lobby_of(host, 8)
    arrange = seating.arrange

    def while_someone_goes(*args, **terms):
        attendance.set_playing(night_id=night.pk, user=people.pop(), playing=False)
        return arrange(*args, **terms)

    monkeypatch.setattr(seating, "arrange", while_someone_goes)

    with pytest.raises(Refused):
        deals.propose(night_id=night.pk, user=host, number=1)
    assert not Sitting.objects.exists()
