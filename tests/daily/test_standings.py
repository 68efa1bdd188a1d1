"""Streaks, the calendar and the week's table."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from clubs.models import Member
from daily import matchpoints, streaks
from daily.models import Attempt, Deal
from daily.presenters import home_tiles
from tests.support.clubs import club_of
from tests.support.daily import deal_row, score_row, scored
from tests.support.markup import parsed
from tests.support.staff import signed_in

MON, TUE, WED, THU = (date(2031, 3, day) for day in (3, 4, 5, 6))
HONOLULU, AUCKLAND = "Pacific/Honolulu", "Pacific/Auckland"


@pytest.fixture(autouse=True)
def _thursday():
    with time_machine.travel(datetime(2031, 3, 6, 12, tzinfo=UTC)):
        yield


def evening(day, zone="UTC"):
    at = datetime(2031, 3, day, 20, tzinfo=ZoneInfo(zone))
    return streaks.Visit(at.date(), at, zone)


def test_a_streak_stands_until_a_whole_day_is_missed():
    played = [evening(day) for day in (1, 2, 3, 5, 6)]

    assert [streaks.count(played, evening(day)).current for day in (6, 7, 8)] == [2, 2, 0]
    assert streaks.count(played, evening(8)).longest == 3


def test_a_date_skipped_by_a_change_of_zone_breaks_no_streak_but_a_missed_day_does():
    played = [evening(2, HONOLULU), evening(3, HONOLULU)]

    assert streaks.count(played, evening(5, AUCKLAND)).current == 2
    assert streaks.count([*played, evening(5, AUCKLAND)], evening(6, AUCKLAND)).current == 3
    assert streaks.count(played, evening(6, AUCKLAND)).current == 0


def test_a_late_deal_is_marked_and_mends_no_streak(host):
    for day, lead in ((TUE, 5), (THU, 9)):
        scored(day, {host: lead}, started_at=evening(day.day).at)
    scored(WED, {host: 30}, late=True)

    page = signed_in(host).get(reverse("daily-calendar", args=["castelino"]))

    marks = {
        it.text.split()[0]: it.get("class") for it in parsed(page.text).select("#calendar td a")
    }
    assert marks == {"4": ["done"], "5": ["late"], "6": ["done"]}
    assert (page.context["streak"], page.context["best_lead"].lead) == (streaks.Streak(1, 1), 30)


def test_the_home_page_has_ones_streak_and_lead_and_who_has_played(host, guest, outsider):
    club_of(host, guest)
    scored(WED, {host: 1}, started_at=evening(5).at)
    scored(THU, {host: 0, guest: 77, outsider: 5})

    tiles = {it["game"].key: it for it in home_tiles.contents(host)["tiles"]}

    facts = {key: (it["streak"], it["lead"], it["named"]) for key, it in tiles.items()}
    assert facts == {"castelino": (2, 0, [guest.name]), "hand-and-foot": (0, None, [])}


def test_a_matchpoint_for_each_person_beaten_and_a_half_for_a_tie():
    assert matchpoints.on_a_deal({1: 40, 2: -5, 3: 40, 4: 0}) == {1: 2.5, 2: 0, 3: 2.5, 4: 1}
    assert [matchpoints.written(it) for it in (0, 0.5, 2, 2.5)] == ["0", "½", "2", "2½"]


def test_a_weeks_table_counts_what_its_reader_has_finished(host, guest, third, outsider):
    club = club_of(host, guest, third)
    scored(MON - timedelta(days=1), {host: 9, guest: 1})
    scored(MON, {host: 10, guest: 10, third: -3, outsider: 0})
    scored(TUE, {guest: 1, third: 8})
    scored(WED, {host: 4, guest: 6})
    scored(WED, {third: 50}, late=True)
    path = reverse("daily-club-week", args=["castelino", club.pk])

    def totals(user):
        return [(it["name"], it["total"]) for it in signed_in(user).get(path).context["rows"]]

    assert totals(host) == [("Guest", "2½"), ("Host", "1½"), ("Third", "0")]
    assert totals(guest) == [("Guest", "2½"), ("Host", "1½"), ("Third", "1")]
    assert signed_in(outsider).get(path).status_code == 404


def test_pages_take_the_same_queries_with_500_people_and_three_years_of_deals(host, guest):
    club, client = club_of(host, guest), signed_in(host)
    scored(THU, {host: 1, guest: 2})
    scored(WED, {guest: 2})
    game = "/daily/castelino/"
    paths = ["/", "/daily/", "/daily/choices/", game, f"{game}{WED}/", f"{game}calendar/"]
    paths += [f"{game}week/", f"{game}week/{club.pk}/"]

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    for path in paths:
        client.get(path)
    few = {path: queries(path) for path in paths}
    crowd = User.objects.bulk_create(User(username=f"Player {it}") for it in range(500))
    Member.objects.bulk_create(Member(club=club, user=it, name=it.name, token="") for it in crowd)
    week = list(Deal.objects.all())
    years = Deal.objects.bulk_create(deal_row(WED - timedelta(days=it)) for it in range(1, 1096))
    Attempt.objects.bulk_create(
        [score_row(deal, user, user.pk % 40) for deal in week for user in crowd]
        + [score_row(deal, host, 3) for deal in years]
    )

    assert {path: queries(path) for path in paths} == few
