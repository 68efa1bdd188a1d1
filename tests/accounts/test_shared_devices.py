"""Several people on one device."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import devices, sessions
from accounts.models import KeptSignIn
from accounts.services import cleanup, codes, kept, passwords, sanctions
from tests.accounts.helpers import device_of, sign_in, who
from tests.support.devices import add, copy_of, shared_by, switch
from tests.support.markup import text_of
from tests.support.tables import PASSWORD, register, waiting_room

PEOPLE, ADD = "/accounts/people/", "/accounts/people/add/"
DEVICES, OUT = "/accounts/devices/", "/accounts/logout/"


def people_on(device):
    return [it.user.name for it in device.get("/contact/").context["device"].people]


def take_off(person):
    return reverse("account_take_off", args=[person.pk])


def test_someone_else_at_the_door_keeps_the_first_person_and_adds_the_second(host, newcomer):
    table = waiting_room(host, newcomer, size=3)
    link, tablet = reverse("join", args=[table.token]), device_of(newcomer)

    assert "Keep Newcomer on this device?" in text_of(tablet.get(ADD, {"next": link}).text)
    assert people_on(tablet) == []
    door = tablet.post(ADD, {"next": link, "keep": "yes"}, follow=True)
    assert "is kept on this device too" in door.text
    fields = {"username": "North", "next": door.context["next"]}
    tablet.post(reverse("account_quick_signup"), fields, follow=True)

    assert (who(tablet), people_on(tablet)) == ("North", ["Newcomer", "North"])
    assert [seat.name for seat in table.seats.all()] == ["Host", "Newcomer", "North"]


def test_a_switch_takes_one_tap_and_ends_no_session(access_changes, host, guest):
    tablet = shared_by(host, guest)
    keys = list(KeptSignIn.objects.values_list("session_key", flat=True))

    for person in (host, host, guest, host):
        assert switch(tablet, person, next="/tables/7/").url == "/tables/7/"
        assert who(tablet) == person.name

    assert [sessions.user_of(key) for key in keys] == [host, guest]
    assert access_changes == []


def test_a_switch_leads_only_to_this_site(host, guest):
    tablet = shared_by(host, guest)

    assert switch(tablet, host, next="//elsewhere.example/").url == "/"
    for referer, path in (("http://testserver/tables/7/", "/tables/7/"), ("http://[", "/")):
        answer = tablet.post(f"{PEOPLE}switch/", {"person": guest.pk}, headers={"Referer": referer})
        assert answer.url == path


@pytest.mark.parametrize("cookie", [None, "", "made-up", "é"])
def test_no_other_browser_can_switch_to_a_kept_person_or_take_them_off(host, guest, cookie):
    tablet, stranger = shared_by(host, guest), Client()
    if cookie is not None:
        stranger.cookies[devices.COOKIE] = cookie

    switch(stranger, host)
    stranger.post(take_off(host))

    assert who(stranger) is None
    assert "Host" not in stranger.get(take_off(host), follow=True).text
    assert people_on(tablet) == ["Host", "Guest"]


def test_the_database_holds_no_cookie_that_would_switch(host, guest):
    shared_by(host, guest)
    reader = Client()
    reader.cookies[devices.COOKIE] = KeptSignIn.objects.first().device

    switch(reader, host)

    assert who(reader) is None


def test_a_device_switches_only_to_its_own_people(host, guest, third, outsider):
    tablet = shared_by(host, guest)
    shared_by(third, outsider)

    assert "no longer on this device" in tablet.get(switch(tablet, third).url).text
    assert who(tablet) == "Guest"
    assert tablet.get(f"{PEOPLE}switch/", {"person": host.pk}).status_code == 405


def test_a_form_from_before_a_switch_does_not_act_for_the_next_person(host, guest):
    tablet = shared_by(host, guest)
    token = str(tablet.get(PEOPLE).context["csrf_token"])
    tablet.handler.enforce_csrf_checks = True

    assert switch(tablet, host).status_code == 403
    assert switch(tablet, host, csrfmiddlewaretoken=token).status_code == 302
    assert tablet.post(OUT, {"csrfmiddlewaretoken": token}).status_code == 403


def test_a_double_tap_on_keep_gives_one_device(host):
    tablet = device_of(host)
    second_tap = copy_of(tablet)

    for tap in (second_tap, tablet, tablet):
        tap.post(ADD, {"keep": "yes"})

    assert people_on(tablet) == people_on(second_tap) == ["Host"]


def test_someone_who_did_not_ask_is_not_kept_and_is_asked_before_a_switch(host, guest, third):
    tablet = shared_by(host, guest)
    tablet.post(OUT)
    sign_in(tablet, "Third")
    assert people_on(tablet) == ["Host"]

    assert "Keep Third on this device?" in text_of(switch(tablet, host).text)
    assert who(tablet) == "Third"
    switch(tablet, host, keep="yes")
    assert (who(tablet), people_on(tablet)) == ("Host", ["Host", "Third"])


def test_adding_someone_does_not_catch_whoever_signs_in_much_later(host, guest, monkeypatch):
    tablet = device_of(host)
    tablet.post(ADD, {"keep": "yes"})
    later = devices.time.time() + 3600
    monkeypatch.setattr(devices.time, "time", lambda: later)

    sign_in(tablet, "Guest")

    assert (who(tablet), people_on(tablet)) == ("Guest", ["Host"])


def test_signing_in_again_replaces_the_sign_in_that_was_kept(host, guest):
    tablet = shared_by(host, guest)
    old = KeptSignIn.objects.get(user=host).session_key
    tablet.post(ADD)

    sign_in(tablet, "Host")

    assert people_on(tablet) == ["Host", "Guest"]
    assert sessions.user_of(old) is None


def test_someone_elses_code_signs_no_kept_person_out(host, newcomer, third):
    tablet = shared_by(host, newcomer)

    tablet.post("/accounts/code/", {"code": codes.issue(user=third, by=third).code})

    assert (who(tablet), people_on(tablet)) == ("Third", ["Host", "Newcomer"])


def test_a_device_keeps_only_so_many(host, monkeypatch):
    monkeypatch.setattr(kept, "MOST_PEOPLE", 2)
    tablet = shared_by(host, register("North"))

    assert "Take someone off it first" in tablet.post(ADD, follow=True).text
    add(tablet, register("South"))
    assert "Take someone off it first" in switch(tablet, host, keep="yes").text
    assert people_on(tablet) == ["Host", "North"]


def test_signing_out_leaves_the_others_a_tap_away(host, guest):
    tablet = shared_by(host, guest)

    assert "Who is playing?" in tablet.post(OUT, follow=True).text
    switch(tablet, guest)
    assert who(tablet) is None
    switch(tablet, host)
    assert who(tablet) == "Host"


@pytest.mark.parametrize(
    "end",
    [
        lambda user: passwords.change(user=user, password="scones with jam"),
        lambda user: sanctions.deactivate(user=user, reason="Asked for"),
        lambda user: type(user).objects.filter(pk=user.pk).delete(),
        lambda user: Session.objects.filter(pk=user.kept_sign_ins.get().session_key).update(
            expire_date=timezone.now()
        ),
    ],
)
def test_a_kept_sign_in_ends_as_any_session_does(host, guest, end):
    tablet = shared_by(host, guest)

    end(host)
    switch(tablet, host)

    assert (who(tablet), people_on(tablet)) == ("Guest", ["Guest"])


def test_an_expired_sign_in_is_tidied_away(host, guest):
    shared_by(host, guest)
    Session.objects.filter(pk=host.kept_sign_ins.get().session_key).update(
        expire_date=timezone.now()
    )

    cleanup.clear_expired()

    assert [it.user for it in KeptSignIn.objects.all()] == [guest]


def test_a_new_password_chosen_on_the_device_keeps_its_person_there(host, guest):
    tablet = shared_by(host, guest)
    fields = {"oldpassword": PASSWORD, "password1": "scones with jam"}
    assert tablet.post("/accounts/password/change/", fields).status_code == 302

    switch(tablet, host)
    switch(tablet, guest)

    assert who(tablet) == "Guest"


def test_a_suspension_does_not_trap_the_device(host, guest):
    tablet = shared_by(host, guest)
    sanctions.suspend(user=host, until=timezone.now() + timedelta(days=1), reason="Rude")

    assert "Rude" in tablet.get(switch(tablet, host).url).text
    assert tablet.get(PEOPLE).status_code == 200
    switch(tablet, guest)
    assert who(tablet) == "Guest"


def test_taking_someone_off_asks_first_and_signs_them_out_there_alone(access_changes, host, guest):
    tablet, phone = shared_by(host, guest), device_of(host)
    key = host.kept_sign_ins.get().session_key

    assert "only way in" not in tablet.get(take_off(host)).text
    assert people_on(tablet) == ["Host", "Guest"]
    for _ in range(2):
        tablet.post(take_off(host))

    assert (who(tablet), people_on(tablet), who(phone)) == ("Guest", ["Guest"], "Host")
    assert (sessions.user_of(key), access_changes) == (None, ["Host"])


def test_taking_off_someone_with_no_other_way_in_says_so(newcomer, guest):
    assert "only way in" in shared_by(newcomer, guest).get(take_off(newcomer)).text


def test_a_person_takes_themselves_off_from_another_device_and_nobody_else_can(host, guest, third):
    tablet, phone = shared_by(host, guest), device_of(host)
    asked = {"kept": host.kept_sign_ins.get().pk}

    for wrong in (device_of(guest), device_of(third), Client()):
        wrong.post(DEVICES, asked)
    assert people_on(tablet) == ["Host", "Guest"]
    assert "with Guest" in text_of(phone.get(DEVICES).text)
    for _ in range(2):
        phone.post(DEVICES, asked)

    assert (people_on(tablet), who(phone)) == (["Guest"], "Host")
