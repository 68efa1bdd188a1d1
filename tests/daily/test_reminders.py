"""One reminder a day, for whoever asks."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from daily.models import Profile
from daily.services import profiles, reminders
from notifications.services import choices
from tests.support.daily import scored
from tests.support.mail import confirm_address
from tests.support.staff import signed_in

MIDNIGHT = datetime(2031, 3, 5, 10, tzinfo=UTC)  # In Honolulu.


@pytest.fixture
def clock(host, guest, mail_server, settings):
    """The host, in Honolulu, has asked for a reminder at nine. The guest has not."""
    settings.NOTIFICATION_DELAYS = {"push": 0, "mail": 0}
    for user in (host, guest):
        confirm_address(user, f"{user.name}@example.com".lower())
    with time_machine.travel(MIDNIGHT) as traveller:
        client = signed_in(host)
        client.cookies["zone"] = "Pacific/Honolulu"
        client.post(reverse("daily-choices"), {"reminder_hour": 9})
        yield traveller


def hours_reminded(clock, mail_server, hours):
    found = []
    for hour in hours:
        clock.move_to(MIDNIGHT + timedelta(hours=hour, minutes=1))
        before = len(mail_server.collect())
        reminders.run_due()
        found += [hour] * (len(mail_server.collect()) - before)
    return found


def test_it_comes_once_a_day_at_ones_own_hour_unless_one_has_played(clock, mail_server, host):
    scored(date(2031, 3, 6), {host: 3})

    assert hours_reminded(clock, mail_server, range(72)) == [9, 57]


def test_a_later_hour_or_another_zone_brings_no_second_one_that_day(clock, mail_server, host):
    assert hours_reminded(clock, mail_server, [9]) == [9]

    host.refresh_from_db()
    profiles.choose(user=host, private=False, reminder_hour=11)
    assert hours_reminded(clock, mail_server, range(10, 24)) == []

    User.objects.update(time_zone="Pacific/Pago_Pago")
    assert hours_reminded(clock, mail_server, range(24, 48)) == [36]


def test_unsubscribing_stops_it(clock, mail_server, host):
    choices.stop_mail(user=host)

    assert hours_reminded(clock, mail_server, [9]) == []


@pytest.mark.parametrize(("plays_first", "sent"), [(False, 1), (True, 0)])
def test_a_queued_push_goes_unless_a_deal_is_played_first(
    host, push_service, settings, plays_first, sent
):
    settings.NOTIFICATION_DELAYS = {"push": 0, "mail": 0}
    device = push_service.subscribe(host)
    with time_machine.travel(timezone.now(), tick=False):
        Profile.objects.create(user=host, reminder_hour=0, reminder_due_at=timezone.now())
        reminders.run_due()
        if plays_first:
            scored(timezone.localdate(), {host: 3})
        push_service.collect()

    assert len(device.payloads) == sent
