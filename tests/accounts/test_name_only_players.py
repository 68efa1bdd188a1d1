"""Someone who joined by name alone does not lose their one way in."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import devices, sessions
from accounts.services import blocks, kept, passwords
from tests.accounts.helpers import device_of, who
from tests.support.devices import add, copy_of, shared_by, switch, switched_to
from tests.support.mail import confirm_address
from tests.support.tables import in_play

DAY = 24 * 3600
PEOPLE = "/accounts/people/"


def take_off(device, person):
    device.post(reverse("account_take_off", args=[person.pk]))


def listed(device):
    return [it.user for it in device.get("/contact/").context["device"].people]


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


@pytest.mark.parametrize("is_playing", [False, True])
def test_taking_them_off_can_be_undone_there_and_proves_nothing(newcomer, guest, is_playing):
    tablet = shared_by(guest, newcomer) if is_playing else shared_by(newcomer, guest)
    key, stranger = newcomer.kept_sign_ins.get().session_key, Client()

    for device in (copy_of(tablet), tablet):
        take_off(device, newcomer)
    switch(stranger, newcomer)

    assert (listed(tablet), sessions.user_of(key), who(stranger)) == ([guest], None, None)
    assert f'value="{newcomer.pk}"' in tablet.get(PEOPLE).text
    for _ in range(2):
        switch(tablet, newcomer)
    assert (who(tablet), len(listed(tablet))) == ("Newcomer", 2)
    assert tablet.get("/accounts/password/change/").url.startswith("/accounts/prove/")


def test_a_device_that_was_emptied_and_shared_again_can_bring_them_back(newcomer, guest, host):
    tablet = shared_by(newcomer, guest)
    for person in (newcomer, guest):
        take_off(tablet, person)
    assert f'href="{PEOPLE}' in tablet.get("/accounts/login/").text
    assert tablet.get(PEOPLE).status_code == 200

    add(tablet, guest)
    add(tablet, host)
    switch(tablet, newcomer)

    assert who(tablet) == "Newcomer"


@pytest.mark.parametrize("by_a_switch", [False, True])
def test_signing_out_anyway_does_not_lock_them_out(newcomer, guest, by_a_switch):
    tablet = switched_to(newcomer, beside=guest) if by_a_switch else shared_by(guest, newcomer)

    tablet.post(tablet.post("/accounts/logout/", {"anyway": "yes"}).url)
    assert who(tablet) is None
    switch(tablet, newcomer)

    assert who(tablet) == "Newcomer"


def test_taking_them_off_makes_room_and_bringing_them_back_needs_it(
    newcomer, guest, host, monkeypatch
):
    monkeypatch.setattr(kept, "MOST_PEOPLE", 2)
    tablet = shared_by(newcomer, guest)
    take_off(tablet, newcomer)
    add(tablet, host)

    switch(tablet, newcomer)
    assert listed(tablet) == [guest, host]
    take_off(tablet, guest)
    switch(tablet, newcomer)
    assert listed(tablet) == [newcomer, host]


@pytest.mark.parametrize("by_a_password", [False, True])
def test_they_can_leave_a_device_for_good(newcomer, guest, by_a_password):
    tablet = shared_by(newcomer, guest)
    take_off(tablet, newcomer)

    if by_a_password:
        passwords.change(user=newcomer, password="scones with jam")
    else:
        device_of(newcomer).post("/accounts/devices/", {"kept": newcomer.kept_sign_ins.get().pk})
    switch(tablet, newcomer)

    assert who(tablet) == "Guest"


def test_an_address_is_a_way_back_only_while_the_site_sends_mail(newcomer, mail_server, settings):
    confirm_address(newcomer, "home@example.com")
    assert kept.has_a_way_back(newcomer)

    settings.EMAIL_URL = ""
    assert not kept.has_a_way_back(newcomer)


def test_their_sign_in_outlasts_one_that_has_a_password(newcomer, guest):
    phone, other = device_of(newcomer), device_of(guest)

    with days_later(399):
        assert who(other) is None
        assert phone.get("/").cookies["sessionid"]["max-age"] >= 400 * DAY
        assert who(phone) == "Newcomer"


def test_with_a_password_their_sign_in_lasts_as_long_as_anyones(newcomer):
    phone = device_of(newcomer)
    phone.post("/accounts/password/change/", {"password1": "scones with jam"}, follow=True)

    with days_later(181):
        assert who(phone) is None


@pytest.mark.parametrize("is_taken_off", [False, True])
def test_a_device_that_others_use_keeps_them_for_years(newcomer, guest, is_taken_off):
    tablet = shared_by(newcomer, guest)
    if is_taken_off:
        take_off(tablet, newcomer)

    for days in range(170, 1000, 170):
        with days_later(days):
            assert tablet.get("/").cookies[devices.COOKIE]["max-age"] >= 400 * DAY
    with days_later(1000):
        switch(tablet, newcomer)
        assert who(tablet) == "Newcomer"


def test_an_upgrade_prolongs_the_kept_sign_ins_that_have_no_password(newcomer, guest):
    tablet = shared_by(newcomer, guest)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))

    migration = import_module("accounts.migrations.0010_lasting_notes_and_sign_ins")
    migration.prolong_kept_sign_ins(apps, None)

    with days_later(300):
        assert listed(tablet) == [newcomer]


def test_they_can_block_and_unblock_at_a_shared_device(newcomer, guest, host):
    in_play(newcomer, host)
    tablet = switched_to(newcomer, beside=guest)

    page = tablet.post(reverse("block", args=[host.pk]), follow=True)
    assert [it.blocked for it in page.context["blocks"]] == [host]
    tablet.post(reverse("unblock", args=[host.pk]))
    assert not newcomer.blocks.exists()


def test_someone_with_a_password_must_give_it_to_unblock(newcomer, guest, host):
    blocks.block(by=guest, blocked=host)

    switched_to(guest, beside=newcomer).post(reverse("unblock", args=[host.pk]))

    assert guest.blocks.exists()
