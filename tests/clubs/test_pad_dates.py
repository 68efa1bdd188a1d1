"""A pad for a game that was played on an earlier day."""

from datetime import date

from clubs.models import ClubGame, Dated
from scorepad.models import Pad
from scorepad.services import pads
from tests.games.views.pages import client_of, url
from tests.support.clubs import club_of


def start(host, club, played_on):
    players = {f"player{at}": it.pk for at, it in enumerate(club.members.all())}
    return client_of(host).post(club.pads_path, players | {"played_on": played_on})


def test_the_game_counts_on_its_day_which_can_be_corrected(host):
    club = club_of(host, "Ann", "Bo", time_zone="Pacific/Auckland")
    start(host, club, "2025-01-14")
    pad = Pad.objects.get()
    pads.set_final_totals(pad_id=pad.pk, user=host, totals=[900, 400, 100])

    def counted():
        game = ClubGame.objects.get()
        return game.played_at.astimezone(club.zone).date(), game.dated

    assert counted() == (date(2025, 1, 14), Dated.DAY)
    client_of(host).post(url("pad-amend", pad), {"first": 0, "played_on": "2025-01-07"})
    assert counted() == (date(2025, 1, 7), Dated.DAY)
    client_of(host).post(url("pad-amend", pad), {"first": 0, "played_on": ""})
    assert ClubGame.objects.get().played_at == Pad.objects.get().finished_at


def test_a_day_that_has_not_come_is_refused(host):
    response = start(host, club_of(host, "Ann", "Bo"), "2999-01-14")

    assert "played_on" in response.context["form"].errors
    assert not Pad.objects.exists()
