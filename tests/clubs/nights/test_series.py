"""Nights that repeat, and the calendar that a member subscribes to."""

from datetime import UTC, date, datetime, time, timedelta
from urllib.parse import urlsplit

import pytest
import recurring_ical_events
from django.test import Client
from icalendar import Calendar

from clubs.models import Announcement, Night
from clubs.services import clubs, departures, members
from clubs.services.nights import attendance, due_work, schedule
from tests.games.views.pages import HTMX, client_of, fields_of, read, tap, url, words
from tests.support.clubs import club_of, place_of
from tests.support.markup import parsed
from tests.support.nights import press

# In Chicago the clocks go forward on 14 March 2027, and 7 pm goes from 01:00 to 00:00 UTC.
TUESDAY = date(2027, 3, 9)


@pytest.fixture
def club(host, guest, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    return club_of(host, guest, "Ann", time_zone="America/Chicago")


@pytest.fixture
def first(club, host):
    plan = schedule.Plan(TUESDAY, time(19), "hand-and-foot", repeat="monthly", weeks=(2, 4))
    return schedule.schedule(club_id=club.pk, user=host, plan=plan)


def send(user, path, **typed):
    client = client_of(user)
    return client.post(path, fields_of(client.get(path), "night-form") | typed)


def change(host, night, query="", **typed):
    return send(host, url("night-change", night.club, night) + query, **typed)


def on(month, day):
    return Night.objects.get(date=date(2027, month, day))


def days(count):
    found = Night.objects.filter(called_off=False).order_by("date")[:count]
    return [(it.date.month, it.date.day) for it in found]


def feed_of(user, club):
    link = parsed(client_of(user).get(url("club-calendar", club)).text).select_one("#webcal")
    assert link["href"].startswith("webcal://")
    return urlsplit(link["href"]).path


def events(path):
    """Those up to the end of April by their ids, as a calendar with no sign-in reads them."""
    calendar = Calendar.from_ical(Client().get(path).content)
    found = recurring_ical_events.of(calendar).between((2027, 3, 1), (2027, 5, 1))
    return {str(it["uid"]): it for it in sorted(found, key=lambda it: it.start)}


def starts(path):
    return [f"{it.start.astimezone(UTC):%m-%d %H}" for it in events(path).values()]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"repeat": "weekly"}, [(3, 9), (3, 16), (3, 23), (3, 30)]),
        ({"repeat": "fortnightly"}, [(3, 9), (3, 23), (4, 6), (4, 20)]),
        ({"repeat": "monthly", "weeks": [4, 2]}, [(3, 9), (3, 23), (4, 13), (4, 27)]),
        ({"repeat": "monthly"}, [(3, 9), (4, 13), (5, 11), (6, 8)]),
        ({"repeat": "monthly", "weeks": [2, 4, -1]}, [(3, 9), (3, 23), (3, 30), (4, 13), (4, 27)]),
    ],
)
def test_the_dates_shown_are_planned_once(club, host, typed, expected):
    path, typed = url("night-plan", club), typed | {"date": TUESDAY}

    shown = words(client_of(host).post(path, typed, headers=HTMX))
    assert not Night.objects.exists()
    for _ in range(2):
        send(host, path, **typed)

    assert days(len(expected)) == expected
    assert ", ".join(f"{day} {date(2027, month, day):%B}" for month, day in expected) in shown


def test_a_day_outside_the_ticked_weeks_is_queried(club, host):
    page = send(host, url("night-plan", club), date=TUESDAY, repeat="monthly", weeks=[1, 3])

    assert "second Tuesday" in words(page)
    assert not Night.objects.exists()


def test_every_change_reaches_a_subscribed_calendar(club, host, guest, first):
    path = feed_of(guest, club)
    before = events(path)
    assert starts(path) == ["03-10 01", "03-24 00", "04-14 00", "04-28 00"]

    tap(host, "night-act", club, on(4, 13), "call-off", reason="Roof; leaks, END:VEVENT")
    change(host, on(3, 23), date="2027-03-25", reason="Choir has the hall")
    due_work.run_due()

    after = events(path)
    assert list(after) == list(before)
    assert starts(path) == ["03-10 01", "03-26 00", "04-14 00", "04-28 00"]
    _, moved, off, _ = after.values()
    assert [it["status"] == "CANCELLED" for it in after.values()] == [False, False, True, False]
    assert "Roof; leaks, END:VEVENT" in str(off["description"])
    assert "Choir has the hall" in str(moved["description"])
    assert all(it["sequence"] > before[str(it["uid"])]["sequence"] for it in (moved, off))
    listed = read(guest, "club-nights", club)
    assert listed.index("25 March") < listed.index("Roof; leaks") < listed.index("27 April")


def test_one_nights_file_replaces_no_other_night(club, guest, first):
    files = [client_of(guest).get(url("night-calendar", club, it)) for it in (first, on(3, 23))]

    uids = [str(it["uid"]) for file in files for it in Calendar.from_ical(file.content).events]

    assert uids == list(events(feed_of(guest, club)))[:2]


def test_putting_back_a_stopped_series_loses_nothing(club, host, guest, first):
    attendance.reply(night_id=on(4, 27).pk, user=guest, coming=True)
    tap(host, "night-act", club, on(4, 13), "call-off")
    path = feed_of(guest, club)

    tap(host, "night-act", club, on(3, 23), "call-off", for_good="yes")
    due_work.run_due()
    assert days(9) == [(3, 9)]
    assert "04-28 00" not in starts(path)
    tap(host, "night-act", club, on(3, 23), "put-back")

    assert days(4) == [(3, 9), (3, 23), (4, 27), (5, 11)]
    assert on(4, 27).attendance.get().coming
    assert on(3, 23).repeats


def test_new_dates_cannot_remove_the_night_that_undoes_a_stop(club, host, first):
    tap(host, "night-act", club, on(4, 13), "call-off", for_good="yes")

    page = change(host, first, "?later", date="2027-03-10", repeat="weekly")

    assert "13 April" in words(page)
    assert days(9) == [(3, 9), (3, 23)]


def test_later_nights_follow_a_change_but_for_one_changed_alone(club, host, guest, first):
    attendance.reply(night_id=on(4, 27).pk, user=guest, coming=True)
    change(host, on(4, 13), time="18:00")

    for _ in range(2):
        change(host, on(3, 23), "?later", time="20:00", weeks=[2, 4])

    assert [it.time.hour for it in Night.objects.order_by("date")[:5]] == [19, 20, 18, 20, 20]
    assert on(4, 27).attendance.get().coming
    assert Announcement.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"date": "2027-03-24", "repeat": "weekly"}, [(3, 9), (3, 24), (3, 31), (4, 7), (4, 14)]),
        ({"date": "2027-04-13"}, [(3, 9), (4, 13), (4, 27), (5, 11), (5, 25)]),
        ({"repeat": ""}, [(3, 9), (3, 23)]),
        ({"date": "2027-03-09"}, [(3, 9), (3, 23), (4, 13), (4, 27), (5, 11)]),
    ],
)
def test_a_new_pattern_replaces_only_the_later_dates(host, first, time_machine, typed, expected):
    change(host, on(3, 23), "?later", **{"weeks": [2, 4]} | typed)
    time_machine.shift(timedelta(days=2))
    due_work.run_due()

    assert days(5) == expected


def test_a_new_zone_keeps_the_hour_and_tells_everyone(club, host, guest, first):
    path, same = feed_of(guest, club), {"name": "Ours", "notice": "", "call_link": "", "rules": {}}

    for _ in range(2):
        clubs.configure(club_id=club.pk, user=host, time_zone="America/New_York", **same)

    assert starts(path)[:2] == ["03-10 00", "03-23 23"]
    assert "7:00 pm (EST)" in guest.notes.get().text
    assert Announcement.objects.count() == 1


def test_a_new_zone_does_not_move_a_night_that_has_begun(club, host, first, time_machine):
    began, same = first.starts_at, {"name": "Ours", "notice": "", "call_link": "", "rules": {}}
    time_machine.move_to(began + timedelta(minutes=5))

    clubs.configure(club_id=club.pk, user=host, time_zone="Pacific/Auckland", **same)

    assert Night.objects.get(pk=first.pk).starts_at == began


def test_opening_a_lobby_early_asks_and_can_be_undone(club, host, guest, first):
    page = parsed(client_of(host).get(first.get_absolute_url()).text)
    assert page.select("details#opening")
    assert not page.select("#open-now")

    for user, action in [(host, "open"), (guest, "arrive"), (host, "close-lobby")]:
        assert not press(user, first, action)

    assert not on(3, 9).is_open
    assert first.attendance.get().playing is None


@pytest.mark.parametrize("how", ["replaced", "left", "removed", "unclaimed"])
def test_a_calendar_link_dies(club, host, guest, first, how):
    path, whom = feed_of(guest, club), {"member_id": place_of(club, guest).pk}
    assert events(path)

    if how == "replaced":
        old = path.split("/")[-1].removesuffix(".ics")
        client_of(guest).post(url("club-calendar", club), {"old": old})
        assert events(feed_of(guest, club))
    elif how == "left":
        departures.leave(club_id=club.pk, user=guest)
    elif how == "removed":
        members.remove(club_id=club.pk, user=host, **whom)
        members.bring_back(club_id=club.pk, user=host, **whom)
    else:
        members.undo_claim(club_id=club.pk, user=host, **whom)

    assert Client().get(path).status_code == 404
