from datetime import UTC, datetime

from clubs.models import ClubGame, Result
from tests.games.views.pages import read
from tests.support.clubs import club_of, club_table, scored
from tests.support.tables import play_game


def rows(game):
    results = game.results.order_by("pk")
    return [(it.member.name if it.member else it.name, it.total, it.place) for it in results]


def test_a_club_table_counts_its_members_and_not_its_bots_or_guests(host, outsider, client):
    club = club_of(host)
    table = club_table(club, host, outsider, "easy")

    play_game(table)

    totals = [seat.total for seat in table.seats.all()]
    places = [1 + sum(other < total for other in totals) for total in totals]
    names = ["Host", "A guest", "Teapot"]
    assert rows(ClubGame.objects.get()) == list(zip(names, totals, places, strict=True))
    assert Result.objects.exclude(member=None).count() == 1
    client.force_login(outsider)
    assert client.get(club.get_absolute_url()).status_code == 404
    client.force_login(host)
    assert client.get(club.get_absolute_url()).status_code == 200


def test_a_game_is_listed_with_its_time_written_as_a_nights_is(host):
    club = club_of(host, "Ann")
    scored(club, ([host], 900), (["Ann"], 400), played_at=datetime(2031, 3, 4, 19, 5, tzinfo=UTC))

    assert "Tue 4 March 2031, 7:05 pm" in read(host, "club-games", club, club.seasons.get())


def test_recording_a_pad_again_corrects_it(host):
    club = club_of(host, "Ann")
    scored(club, ([host], 900), (["Ann"], 400), pad=1)

    scored(club, ([host], 900), (["Ann"], 1400), pad=1)

    assert rows(ClubGame.objects.get()) == [("Host", 900, 2), ("Ann", 1400, 1)]
