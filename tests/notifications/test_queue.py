from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.mail import send_mail
from django.db import connection, transaction
from django.utils import timezone

from notifications.delivery import bursts, push, queue
from notifications.delivery.bursts import wanted_checks
from notifications.models import Call
from tests.notifications.helpers import call, let_time_pass
from tests.support.mail import confirm_address
from tests.support.processes import wait_until


def not_north(queued):
    return queued.topic != "north"


def test_calling_someone_who_cannot_be_reached_costs_one_query(host, django_assert_num_queries):
    with django_assert_num_queries(1):
        call(host)


def test_a_call_goes_back_with_the_transaction_that_caused_it(tablet, host):
    with transaction.atomic():
        call(host)
        transaction.set_rollback(True)

    assert not Call.objects.exists()


def test_a_call_waits_its_delay_which_later_calls_do_not_extend(tablet, host, settings):
    settings.NOTIFICATION_DELAYS = {"push": 60}
    call(host)
    due = Call.objects.get().due_at

    call(host, kind="nudge")

    assert push.send_due() is False
    assert Call.objects.get().due_at == due


def test_a_burst_about_one_table_is_its_latest_message(push_service, tablet, host):
    call(host)
    call(host, kind="game_over", title="The game is over")

    push_service.collect()

    assert [payload["title"] for payload in tablet.payloads] == ["The game is over"]


def test_a_burst_from_several_tables_is_one_message(
    push_service, mail_server, tablet, host, settings
):
    confirm_address(host, "home@example.com")
    call(host)
    settings.NOTIFICATION_DELAYS = {"push": 60, "mail": 60}
    call(host, topic="south", path="/tables/8/")

    push_service.collect()

    [payload], [mail] = tablet.payloads, mail_server.collect()
    assert (payload["title"], payload["path"]) == ("Your turn (and 1 more)", "/")
    assert "/tables/7/" in mail.get_content()
    assert "/tables/8/" in mail.get_content()


def test_a_call_that_is_no_longer_wanted_is_dropped(push_service, tablet, host, request):
    wanted_checks.append(not_north)
    request.addfinalizer(lambda: wanted_checks.remove(not_north))

    call(host)
    push_service.collect()

    assert tablet.tries == 0
    assert not Call.objects.exists()


def test_a_killed_senders_message_goes_out_when_its_lease_ends(push_service, tablet, host):
    def die(burst):
        raise SystemExit

    call(host)
    with pytest.raises(SystemExit):
        bursts.send_next("push", die)

    push_service.collect()
    assert tablet.tries == 0
    let_time_pass()
    push_service.collect()
    assert tablet.tries == 1


def test_news_that_comes_during_a_send_is_neither_lost_nor_late(push_service, tablet, host):
    call(host)

    bursts.send_next("push", lambda burst: call(host, title="The game is over"))
    push_service.collect()

    assert [payload["title"] for payload in tablet.payloads] == ["The game is over"]


@pytest.mark.parametrize("trouble", [queue.TryLater, KeyError])
def test_retries_slow_down_and_end_after_about_a_day(tablet, host, trouble, monkeypatch):
    def fail(burst):
        raise trouble

    call(host)
    now, waits = timezone.now(), []
    monkeypatch.setattr(timezone, "now", lambda: now)

    while bursts.send_next("push", fail) and (waiting := Call.objects.first()):
        waits.append(waiting.due_at - now)
        now = waiting.due_at

    assert [wait.seconds for wait in waits[:3]] == [30, 60, 120]
    assert max(waits) == timedelta(hours=1)
    assert timedelta(hours=20) < sum(waits, timedelta()) < timedelta(hours=28)


def test_several_senders_send_each_message_once(transactional_db, push_service, host, guest, third):
    def work(_):
        push_service.collect()
        connection.close()

    devices = [push_service.subscribe(user) for user in [host, guest, third]]
    for user in [host, guest, third]:
        call(user)

    with ThreadPoolExecutor(4) as senders:
        list(senders.map(work, range(4)))

    assert [device.tries for device in devices] == [1, 1, 1]


def test_a_running_site_sends_by_itself(start_site, push_service, mail_server, tablet, host):
    confirm_address(host, "home@example.com")
    call(host)

    start_site(**push_service.settings, **mail_server.settings)
    wait_until(lambda: tablet.received and mail_server.received, "a push and a mail")

    assert tablet.payloads[0]["title"] == "Your turn"
    assert mail_server.received[0]["Subject"] == "Kitchen Table: Your turn"


def test_a_call_keeps_its_delay_when_the_clock_is_set_back(
    push_service, tablet, host, settings, clock
):
    settings.NOTIFICATION_DELAYS = {"push": 3}
    call(host)

    clock.shift(-600)
    push_service.collect()
    assert tablet.tries == 0

    clock.shift(3)
    push_service.collect()
    assert tablet.tries == 1


def test_a_letter_goes_at_once_when_the_clock_is_set_back(db, mail_server, clock):
    send_mail("A letter", "Hello", None, ["home@example.com"])

    clock.shift(-600)

    assert len(mail_server.collect()) == 1


def test_a_retry_keeps_its_wait_when_the_clock_is_set_back(push_service, tablet, host, clock):
    tablet.status, tablet.headers = 429, {"Retry-After": "120"}
    call(host)
    push_service.collect()

    for seconds, tries in [(-3600, 1), (119, 1), (1, 2)]:
        clock.shift(seconds)
        push_service.collect()
        assert tablet.tries == tries
