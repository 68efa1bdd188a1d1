"""Before a night: its hour, its repeats, replies, reminders and the calendar file."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from icalendar import Calendar

from clubs.models import Night
from clubs.services.nights import attendance, due_work, schedule
from core.errors import Refused
from tests.games.views.pages import client_of, fields_of, read, tap, url, words
from tests.support.clubs import club_of, place_of
from tests.support.mail import confirm_address, path_in
from tests.support.nights import night_of

# In Chicago the clocks go forward on 14 March 2027.
TUESDAY = date(2027, 3, 9)
AT_SEVEN = datetime(2027, 3, 10, 1, tzinfo=UTC)


@pytest.fixture
def club(host, guest, third, time_machine):
    time_machine.move_to(AT_SEVEN - timedelta(days=3))
    return club_of(host, guest, third, "Ann", time_zone="America/Chicago")


def tuesdays(club, host, **more):
    plan = schedule.Plan(TUESDAY, time(19), "hand-and-foot", repeat="weekly", **more)
    return schedule.schedule(club_id=club.pk, user=host, plan=plan)


def plan(host, club, **typed):
    client, path = client_of(host), url("night-plan", club)
    return client.post(path, fields_of(client.get(path), "night-form") | typed)


@pytest.mark.parametrize("typed", ["19:30", "7:30 pm", " 7.30 P.M. ", "19.30", "19:30:00"])
def test_a_time_is_read_as_people_type_it_and_a_second_tap_plans_nothing(club, host, typed):
    for _ in range(2):
        plan(host, club, date="2027-03-09", time=typed)

    assert Night.objects.get().starts_at == AT_SEVEN + timedelta(minutes=30)


@pytest.mark.parametrize(("minutes_past", "day"), [(-600, 9), (20, 9), (60, 10), (290, 10)])
def test_the_day_offered_is_not_one_whose_hour_has_gone(
    club, host, time_machine, minutes_past, day
):
    time_machine.move_to(AT_SEVEN + timedelta(minutes=minutes_past))

    plan(host, club)

    assert (Night.objects.get().date, Night.objects.get().time) == (date(2027, 3, day), time(19))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"date": "2027-03-01"}, "have passed"),
        ({"date": "0001-01-01"}, "have passed"),
        ({"date": "9999-12-31"}, "Check the year"),
        ({"date": "9/3/27"}, "Give a day"),
        ({"time": "teatime"}, "Give a time"),
        ({"game": "snap"}, "Choose one of these"),
    ],
)
def test_a_bad_plan_says_why_and_keeps_what_was_typed(club, host, typed, said):
    page = plan(host, club, **{"date": "2027-03-09", "note": "Bring cake"} | typed)

    assert said in words(page)
    assert fields_of(page, "night-form")["note"] == "Bring cake"
    assert not Night.objects.exists()


def test_a_club_can_plan_only_so_many_nights(club, monkeypatch):
    monkeypatch.setattr(schedule, "MOST_COMING", 1)
    night_of(club, hours=5)

    with pytest.raises(Refused, match="most allowed"):
        night_of(club, hours=50)


def test_a_weekly_night_keeps_its_hour_when_the_clocks_change(club, host, time_machine):
    tuesdays(club, host)
    time_machine.move_to(AT_SEVEN)

    due_work.run_due()
    due_work.run_due()

    first, second = Night.objects.order_by("date")[:2]
    assert second.starts_at - first.starts_at == timedelta(days=7, hours=-1)
    assert "Tuesday 16 March, 7:00 pm (CDT)" in read(host, "club-nights", club)


def test_weeks_in_which_the_server_was_off_are_left_out(club, host, time_machine):
    tuesdays(club, host)
    time_machine.move_to(AT_SEVEN + timedelta(days=300))

    due_work.run_due()

    autumn_on = Night.objects.filter(date__gte=date(2027, 10, 1)).order_by("date")
    assert [it.date for it in autumn_on[:2]] == [date(2028, 1, 4), date(2028, 1, 11)]


@pytest.mark.parametrize(("for_good", "left"), [("no", [date(2027, 3, 16)]), ("yes", [])])
def test_a_weekly_night_is_called_off_once_or_for_good(club, host, for_good, left):
    night = tuesdays(club, host)

    for _ in range(2):
        tap(host, "night-act", club, night, "call-off", for_good=for_good)

    assert [it.date for it in Night.objects.filter(called_off=False).order_by("date")[:1]] == left


def test_the_calendar_file_keeps_the_hour_and_a_note_stays_text(club, host, guest):
    night = tuesdays(club, host, note="Cake; tea, END:VEVENT \\n")

    calendar = Calendar.from_ical(client_of(guest).get(url("night-calendar", club, night)).content)

    (event,) = calendar.events
    assert str(event["description"]).startswith("Cake; tea, END:VEVENT \\n")
    assert event.start == AT_SEVEN


def test_members_answer_for_themselves_and_an_organiser_for_anyone(club, host, guest):
    night, ann = tuesdays(club, host), place_of(club, "Ann").pk

    tap(guest, "night-act", club, night, "reply", coming="no")
    tap(guest, "night-act", club, night, "reply", coming="yes")
    page = tap(host, "night-act", club, night, "reply", coming="no", member_id=ann)

    replies = dict(night.attendance.values_list("member__name", "coming"))
    assert replies == {"Guest": True, "Ann": False}
    assert "Coming 1" in words(page)


@pytest.fixture
def mail_to(mail_server, host, guest, third):
    """Runs the chore twice, and gives each reader's message."""
    for user in (host, guest, third):
        confirm_address(user, f"{user.name}@example.com".lower())
    mail_server.collect()

    def collect():
        due_work.run_due()
        due_work.run_due()
        arrived = mail_server.collect()
        by_reader = {it["To"].partition("@")[0]: it for it in arrived}
        assert len(by_reader) == len(arrived)
        return by_reader

    return collect


def test_each_reminder_goes_once_to_those_who_may_come(
    club, host, guest, third, mail_to, time_machine
):
    night = tuesdays(club, host)
    attendance.reply(night_id=night.pk, user=guest, coming=True)
    attendance.reply(night_id=night.pk, user=third, coming=False)
    assert mail_to() == {}

    time_machine.move_to(AT_SEVEN - timedelta(hours=23))
    first = mail_to()
    time_machine.move_to(AT_SEVEN - timedelta(minutes=29))
    second = mail_to()

    assert (set(first), set(second)) == ({"host", "guest"}, {"guest"})
    assert "Tuesday 9 March, 7:00 pm (CST). Are you coming?" in first["host"].get_content()
    assert path_in(second["guest"]) == night.get_absolute_url()


def test_a_reminder_is_pushed_once_and_leads_to_the_night(host, guest, push_service, time_machine):
    night, phone = night_of(club_of(host, guest), hours=25), push_service.subscribe(guest)
    time_machine.move_to(night.starts_at - timedelta(hours=23))

    for _ in range(2):
        due_work.run_due()
        time_machine.shift(timedelta(minutes=1))
        push_service.collect()

    [pushed] = phone.payloads
    assert "Are you coming?" in pushed["body"]
    assert pushed["path"] == night.get_absolute_url()


def test_the_other_members_hear_that_it_has_moved_or_is_off(club, host, guest, mail_to):
    night = tuesdays(club, host)
    attendance.reply(night_id=night.pk, user=guest, coming=True)
    client, path = client_of(host), url("night-change", club, night)

    client.post(path, fields_of(client.get(path), "night-form") | {"time": "20:00"})
    moved = mail_to()
    tap(host, "night-act", club, night, "call-off")
    off = mail_to()

    assert set(moved) == set(off) == {"guest", "third"}
    assert "moved to Tuesday 9 March, 8:00 pm" in moved["guest"].get_content()
    assert "called off" in off["guest"].get_content()


def test_the_home_page_leads_to_the_next_night(club, host, guest, outsider, time_machine):
    path = tuesdays(club, host).get_absolute_url()
    assert path in client_of(guest).get("/").text

    time_machine.move_to(AT_SEVEN - timedelta(hours=2))

    assert path in client_of(guest).get("/").text
    assert path not in client_of(outsider).get("/").text
