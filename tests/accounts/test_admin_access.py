"""An admin cannot get into an account unseen."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.services import codes, seat_recovery
from games.models import Watcher
from moderation.services import sign_in
from moderation.services.logged_actions import Decision
from tests.accounts.helpers import device_of, text, who
from tests.support.mail import confirm_address
from tests.support.staff import notes, press
from tests.support.tables import in_play, register, waiting_room

HOME = "home@example.com"


def make_code(admin, player):
    return press(admin, player, "sign_in_code").context["issued"].code


def approve(admin, player):
    assert seat_recovery.answer(user=player, by=admin, number=seat_recovery.ask(user=player).number)


either_way = pytest.mark.parametrize("let_in", [make_code, approve])


@either_way
def test_the_notice_stays_for_a_week_whoever_taps_it(admin, newcomer, let_in):
    let_in(admin, newcomer)
    note, client = newcomer.notes.get(), device_of(newcomer)
    dismiss = reverse("account_dismiss_note", args=[note.pk])

    for hours, stays in ((0, True), (7 * 24 - 1, True), (7 * 24 + 1, False)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            assert note.text in text(client.get("/"))
            client.post(dismiss)
            assert (note.text in text(client.get("/"))) == stays


@either_way
def test_a_second_time_leaves_one_notice(admin, newcomer, let_in):
    for _ in range(2):
        let_in(admin, newcomer)

    assert newcomer.notes.get().must_stay


def test_the_address_is_mailed_though_whoever_gets_in_changes_it(admin, host, mail_server):
    confirm_address(host, HOME)
    browser = Client()

    browser.post("/accounts/code/", {"code": (code := make_code(admin, host))})
    browser.post("/accounts/email/", {"email": ""})

    of_the_code, of_the_change = mail_server.collect()
    assert (who(browser), of_the_code["To"], of_the_change["To"]) == ("Host", HOME, HOME)
    assert host.notes.get().text in of_the_code.get_content()
    assert code not in of_the_code.get_content()


@either_way
@pytest.mark.parametrize("table_of", [in_play, waiting_room])
def test_a_shared_table_is_told_and_no_other(admin, newcomer, host, guest, let_in, table_of):
    shared = table_of(admin, newcomer, host)
    table_of(newcomer, guest)
    table_of(admin, guest)

    let_in(admin, newcomer)

    told = host.notes.get().text
    assert "Admin" in told and "Newcomer" in told
    assert told in text(device_of(host).get(shared.get_absolute_url()))
    assert notes(guest) == ""


def test_watchers_share_a_table_too(admin, newcomer, host):
    table, onlooker = in_play(newcomer, host), register("Onlooker")
    for watcher in (admin, onlooker):
        Watcher.objects.create(table=table, user=watcher)

    make_code(admin, newcomer)

    assert (host.notes.count(), onlooker.notes.count()) == (1, 1)


def test_ones_own_code_a_refusal_and_a_new_account_raise_no_alarm(admin, newcomer, host):
    in_play(admin, newcomer, host)

    codes.issue(user=newcomer, by=newcomer)
    seat_recovery.ask(user=newcomer)
    seat_recovery.answer(user=newcomer, by=admin, number=None)
    added = sign_in.add_player(decision=Decision(admin, "Asked for"), name="North").user

    assert notes(host) == ""
    assert not (newcomer.notes.get().must_stay or added.notes.get().must_stay)
