"""What a club's own page leads with, and where its tabs and its settings lead."""

from datetime import timedelta

from django.utils import timezone

from clubs.models import ClubGame, Dated
from tests.games.views.pages import client_of, url
from tests.support.clubs import club_of, scored
from tests.support.markup import parsed


def page_of(user, name, *args):
    return parsed(client_of(user).get(url(name, *args)).text)


def test_the_latest_games_that_count_come_before_the_standings_and_the_ways_to_play(host):
    club = club_of(host, "Bo")
    for days_ago in (5, 0, 3, 1, 6, 2):
        played_at = timezone.now() - timedelta(days=days_ago)
        scored(club, ([host], 900 + days_ago), (["Bo"], 400), played_at=played_at)
    void, undated, *counted = ClubGame.objects.order_by("-played_at")
    ClubGame.objects.filter(pk=void.pk).update(void_reason="Misdeal")
    ClubGame.objects.filter(pk=undated.pk).update(dated=Dated.NO)

    page = page_of(host, "club", club)

    shown = [it["id"] for it in page.select("#last-results .past-games > li")]
    assert shown == [f"game-{it.pk}" for it in counted[:3]]
    sections = [it["id"] for it in page.select("main section:not([hidden])")]
    assert sections == ["next-nights", "last-results", "leaders", "open-a-pad", "open-a-table"]


def test_a_member_has_a_tab_for_the_nights(host, guest):
    club = club_of(host, guest)

    current = page_of(guest, "club-nights", club).select(".club-tabs [aria-current]")

    assert [it["href"] for it in current] == [url("club-nights", club)]


def test_the_settings_of_the_season_and_the_couples_are_under_settings(host):
    club = club_of(host)
    season = club.seasons.get()
    linked = {it["href"] for it in page_of(host, "club-settings", club).select("main a")}

    for route in (
        ("club-season-settings", club, season),
        ("club-season-close", club, season),
        ("night-couples", club),
    ):
        assert url(*route) in linked
        tab = page_of(host, *route).select_one(".club-tabs [aria-current]")
        assert tab["href"] == url("club-settings", club)
