"""What a club's pages, and the home page, offer to each member."""

from zoneinfo import available_timezones

from tests.games.views.pages import client_of, url
from tests.support.clubs import club_of
from tests.support.markup import parsed
from tests.support.nights import night_of


def test_the_zones_are_few_and_start_with_the_devices_and_the_clubs(host):
    club = club_of(host, time_zone="America/Regina")
    client = client_of(host)
    client.cookies["zone"] = "Asia/Kathmandu"

    page = parsed(client.get(url("club-settings", club)).text)

    zones = [it["value"] for it in page.select("[name=time_zone] option")]
    assert zones[:2] == ["Asia/Kathmandu", "America/Regina"]
    assert page.select_one("[name=time_zone] [selected]")["value"] == "America/Regina"
    assert len(zones) < 25
    assert set(zones) <= available_timezones()


def test_a_member_is_offered_a_report_and_an_organiser_is_not(host, guest):
    club = club_of(host, guest)

    pages = [client_of(it).get(url("club-members", club)).text for it in (host, guest)]

    assert [url("report-club", club) in it for it in pages] == [False, True]


def test_home_shows_the_next_night_however_far_off(host):
    club = club_of(host)
    night_of(club, hours=24 * 20)
    sooner = night_of(club, hours=24 * 10)

    shown = parsed(client_of(host).get("/").text).select("#nights li")

    assert [it["id"] for it in shown] == [f"night-{sooner.pk}"]
