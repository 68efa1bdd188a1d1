"""Which games count in a season, and whose scores count toward Average and Best."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import own_data
from clubs.models import ClubGame, Rating, Season
from clubs.presenters import member_page, season_page
from clubs.services import merges, pads, seasons
from games.services import last_round, tables
from scorepad.services import pads as any_pads
from tests.games.views.pages import client_of, url
from tests.support.clubs import club_of, club_table, place_of, scored
from tests.support.markup import parsed
from tests.support.nights import deal, lobby_of, press
from tests.support.pads import write
from tests.support.tables import play_game


def lines(season):
    boards = season_page.boards(Season.objects.get(pk=season.pk))
    return [(it.place, it.name, *it.figures) for board in boards for it in board.lines]


def page(user, name, *args):
    return parsed(client_of(user).get(url(name, *args)).text)


def close(club, organiser):
    season = club.seasons.get(closed_at=None)
    seasons.close(club_id=club.pk, user=organiser, season_id=season.pk, next_name="Next")
    return season


def two_rounds(club):
    club.rules = {"castelino": {"options": {"rounds": 2}}}
    club.save()
    return club


def upgrade():
    """From the marks that an earlier release left: none."""
    ClubGame.objects.update(unopposed=False, shortened=False)
    for step in import_module("clubs.migrations.0006_recount_open_seasons").Migration.operations:
        step.code(apps, None)


@pytest.mark.parametrize("own_side", [["Ann"], ["Ann", "Bo"]])
def test_a_game_with_members_on_one_side_waits_for_an_organiser(host, guest, own_side):
    club = club_of(host, guest, "Ann", "Bo")
    game, season = scored(club, (own_side, 900), (["Invented"], 0), pad=1), club.seasons.get()
    upgrade()

    client_of(guest).post(url("club-count-again", club, game))
    scored(club, (own_side, 950), (["Invented"], 0), pad=1)

    assert lines(season) == member_page.records(place_of(club, "Ann")) == []
    assert page(guest, "club-games", club, season).select(".unopposed")

    client_of(host).post(url("club-count-again", club, game))
    scored(club, (own_side, 990), (["Invented"], 0), pad=1)

    assert lines(season) == [(1, name, 1, 1, 100, 990, 990) for name in own_side]


def test_a_members_game_against_a_bot_does_not_count(host):
    club = two_rounds(club_of(host))

    play_game(club_table(club, host, "easy"))

    assert not ClubGame.objects.get().counts


def test_a_nights_game_counts_against_bots_and_when_its_last_round_is_called(host):
    night, _ = lobby_of(host, 1, game="castelino")
    [dealt] = deal(night)

    press(host, night, "last-round", number=1)
    play_game(dealt.table)

    assert ClubGame.objects.filter(unopposed=False, shortened=False).count() == 1
    upgrade()
    assert ClubGame.objects.filter(unopposed=False, shortened=False).count() == 1


@pytest.mark.parametrize("stops", [True, False])
def test_a_table_is_shortened_when_its_players_agree_to_stop(host, guest, stops):
    table = club_table(two_rounds(club_of(host, guest)), host, guest)
    for player in (host, guest) if stops else (host,):
        last_round.agree(table_id=table.pk, user=player, number=0)

    play_game(table)

    assert ClubGame.objects.get().shortened == stops
    upgrade()
    assert ClubGame.objects.get().shortened == stops


def test_a_table_is_shortened_when_its_host_sets_fewer_rounds_than_the_clubs(host, guest):
    table = club_table(two_rounds(club_of(host, guest)), host, guest, start=False)
    tables.change_rules(table_id=table.pk, user=host, size=2, options={"rounds": 1})
    tables.start(table_id=table.pk, user=host)

    play_game(table)

    assert ClubGame.objects.get().shortened


def test_a_pad_is_shortened_until_it_is_played_to_its_end(host):
    club = club_of(host, "Ann")
    club.rules = {"hand-and-foot": {"options": {"melts": [50, 90]}}}
    club.save()
    players = [place_of(club, it) for it in (host, "Ann")] + ["Vi"]
    pad = pads.open_pad(club_id=club.pk, keeper=host, game="hand-and-foot", players=players)
    write(host, pad, 0, 0, 20, 5)

    any_pads.stop(pad_id=pad.pk, user=host, played=1)

    assert ClubGame.objects.get().shortened
    upgrade()
    assert ClubGame.objects.get().shortened

    any_pads.carry_on(pad_id=pad.pk, user=host)
    write(host, pad, 1, 0, 20, 5)

    assert not ClubGame.objects.get().shortened


@pytest.mark.parametrize(("first", "scores_count"), [("Host", False), ("Cy", True)])
def test_an_organiser_who_is_not_playing_may_call_time_on_a_pad(host, first, scores_count):
    club = club_of(host, "Ann", "Bo", "Cy")
    players = [place_of(club, it) for it in (first, "Ann", "Bo")]
    pad = pads.open_pad(club_id=club.pk, keeper=host, game="hand-and-foot", players=players)
    write(host, pad, 0, 0, 20, 5)

    any_pads.stop(pad_id=pad.pk, user=host, played=1)
    write(host, pad, 0, 0, 25, 5)

    assert ClubGame.objects.get().scores_count == scores_count


def test_a_shortened_game_is_a_win_and_stays_out_of_average_and_best(host, guest):
    club = club_of(host, guest, "Ann")
    club.seasons.update(measure="average")
    scored(club, ([host], 30), ([guest], 40), game="castelino")
    short = scored(club, ([guest], 0), (["Ann"], 5), game="castelino", shortened=True)
    season = club.seasons.get()
    without = [
        (1, "Host", 1, 1, 100, 30, 30),
        (2, "Guest", 2, 1, 50, 40, 40),
        (None, "Ann", 1, 0, 0, None, None),
    ]

    client_of(guest).post(url("club-count-again", club, short), {"scores": "in"})
    assert lines(season) == without
    assert [it.tally.best for it in member_page.records(place_of(club, guest))] == [40]
    assert page(guest, "club-member", club, place_of(club, "Ann")).select(".career")
    assert page(guest, "club-games", club, season).select(".shortened")

    client_of(host).post(url("club-count-again", club, short), {"scores": "in"})
    assert [it[1] for it in lines(season)] == ["Ann", "Guest", "Host"]

    client_of(host).post(url("club-count-again", club, short), {"scores": "out"})
    close(club, host)
    assert lines(season) == without
    assert page(guest, "club-season", club, season).select(".too-few")


def test_the_upgrade_leaves_a_closed_season_and_rates_every_game_again(host):
    club = club_of(host, "Ann")
    scored(club, ([host], 900), (["Ann"], 0))
    scored(club, ([host], 900), (["Invented"], 0))
    ClubGame.objects.update(unopposed=False)
    season = close(club, host)
    before = lines(season), own_data.export(host)["clubs"]
    Rating.objects.update(mu=0)

    upgrade()

    assert (lines(season), own_data.export(host)["clubs"]) == before


def test_two_names_merged_after_the_close_are_one_line_and_nobody_moves(host):
    club = club_of(host, "Ann", "Annie", "Bo")
    for winner, total in (("Ann", 900), ("Annie", 500), (host, 100), (host, 100)):
        scored(club, ([winner], total), (["Bo"], 0))
    season = close(club, host)

    ann, annie = place_of(club, "Ann"), place_of(club, "Annie")
    merges.merge(club_id=club.pk, user=host, kept_id=ann.pk, dropped_id=annie.pk)

    assert lines(season) == [
        (1, "Host", 2, 2, 100, 100, 100),
        (2, "Ann", 2, 2, 100, 700, 900),
        (4, "Bo", 4, 0, 0, 0, 0),
    ]
    assert "Ann" in page(host, "club-season", club, season).select_one("#merged").text


def test_two_champions_who_are_merged_are_crowned_once(host):
    club = club_of(host, "Ann", "Annie")
    for winner in ("Ann", "Annie"):
        scored(club, ([winner], 900), ([host], 0))
    season = close(club, host)

    ann, annie = place_of(club, "Ann"), place_of(club, "Annie")
    merges.merge(club_id=club.pk, user=host, kept_id=ann.pk, dropped_id=annie.pk)

    [(_, champions)] = season_page.roll_of_honour(club)[1][1]
    [board] = season_page.boards(Season.objects.get(pk=season.pk))
    assert champions == board.leaders == ["Ann"]
    assert not board.lines[0].standing.is_shared


def test_a_download_never_reads_a_closed_seasons_standings(host):
    club = club_of(host, "Ann")
    scored(club, ([host], 900), (["Ann"], 0))
    season = close(club, host)

    with CaptureQueriesContext(connection) as queries:
        [place] = own_data.export(host)["clubs"]

    assert [(it["season"], it["total"]) for it in place["results"]] == [(season.name, 900)]
    assert not [it for it in queries if '"final"' in it["sql"]]


def not_counted(response):
    return [it["data-not-counted"] for it in parsed(response.text).select("[data-not-counted]")]


def test_a_finished_table_says_that_it_did_not_count(host, outsider):
    club = two_rounds(club_of(host))
    table = club_table(club, host, "easy")
    play_game(table)
    path = url("club-table-counted", table)

    assert not_counted(client_of(host).get(path)) == ["unopposed"]
    assert client_of(outsider).get(path).status_code == 404
    client_of(host).post(url("club-count-again", club, ClubGame.objects.get()))
    assert not_counted(client_of(host).get(path)) == []


@pytest.mark.parametrize(("member", "why"), [(True, "shortened"), (False, "unopposed")])
def test_a_finished_pad_says_what_did_not_count(host, member, why):
    club = club_of(host, "Ann")
    players = [place_of(club, host), place_of(club, "Ann") if member else "Al", "Vi"]
    pad = pads.open_pad(club_id=club.pk, keeper=host, game="hand-and-foot", players=players)
    write(host, pad, 0, 0, 20, 5)
    assert not_counted(client_of(host).get(pad.get_absolute_url())) == []

    any_pads.stop(pad_id=pad.pk, user=host, played=1)

    assert not_counted(client_of(host).get(pad.get_absolute_url())) == [why]
