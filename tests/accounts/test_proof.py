"""A switch lets someone play, and nothing more."""

import pytest
from django.contrib import admin as django_admin
from django.test import Client
from django.urls import reverse

from accounts import proof
from accounts.models import HelpRequest, SignInCode, User
from accounts.services import addresses, codes
from tests.accounts.helpers import device_of, limit, who
from tests.support.devices import copy_of, shared_by, switch, switched_to
from tests.support.pads import pad_of
from tests.support.tables import PASSWORD, in_play

PROVE, CODE, DOWNLOAD = "/accounts/prove/", "/accounts/code/", "/accounts/data/download/"
NEW = "scones with jam"
MANAGING = [
    *("/accounts/code/new/", "/accounts/password/change/", "/accounts/email/", DOWNLOAD),
    *("/accounts/data/", "/accounts/devices/", "/accounts/invitations/", "/accounts/blocked/"),
    *("/accounts/name/", "/accounts/let-in/"),
    *("/accounts/unblock/1/", "/accounts/invitations/1/withdraw/", "/players/1/block/"),
    *("/saved-rules/1/forget/", "/tables/against-bots/", "/pad/1/carry-on/", "/pad/1/rub-out/"),
    *("/admin/", "/admin/login/", "/admin/accounts/user/1/sign_in_code/", "/admin/nothing/"),
]


def is_proved(device):
    return device.get(DOWNLOAD).status_code == 200


def test_after_a_switch_nothing_manages_the_account_or_the_site(admin, guest):
    tablet = switched_to(admin, beside=guest)
    lists = [
        f"/admin/{it._meta.app_label}/{it._meta.model_name}/" for it in django_admin.site._registry
    ]
    before = list(User.objects.values()), SignInCode.objects.count()
    fields = {"email": "a@example.com", "password1": NEW, "sure": "on", "reason": "Lost"}

    for path in MANAGING + lists:
        assert tablet.get(path).url == reverse("account_prove", query={"next": path})
        assert tablet.post(path, fields).url.startswith(PROVE)

    assert (list(User.objects.values()), SignInCode.objects.count()) == before


def test_after_a_switch_one_can_play_and_set_the_table_to_taste(host, guest):
    table, tablet = in_play(host, guest), switched_to(host, beside=guest)
    past_the_curtain = tablet.get(table.get_absolute_url(), follow=True).context["next"]

    for path in ("/", past_the_curtain, "/accounts/", "/notifications/"):
        assert tablet.get(path).status_code == 200
    assert tablet.post("/accounts/preferences/", {"large_cards": "on"}).status_code == 204


def test_after_a_switch_no_page_shows_the_address(host, guest, mail_server):
    addresses.change(user=host, email="home@example.com")
    host.emailaddress_set.update(verified=True)
    tablet = switched_to(host, beside=guest)

    for path in ("/accounts/", "/notifications/"):
        assert "home@example.com" in device_of(host).get(path).text
        assert "home@example.com" not in tablet.get(path).text


def test_the_session_that_was_left_is_limited_too(host, guest):
    tablet = device_of(host)
    earlier = copy_of(tablet)

    tablet.post("/accounts/people/add/", {"keep": "yes"})

    assert (who(earlier), is_proved(earlier)) == ("Host", False)


def test_someone_who_has_just_signed_in_has_nothing_to_prove(host, guest):
    assert is_proved(shared_by(host, guest))


def test_the_password_is_proof_until_the_next_switch(admin, guest):
    tablet = switched_to(admin, beside=guest)

    for wrong in ({}, {"oldpassword": "a guess"}):
        assert tablet.post(PROVE, wrong).status_code == 200
    assert not is_proved(tablet)
    for _ in range(2):
        assert tablet.post(PROVE, {"oldpassword": PASSWORD, "next": "/admin/"}).url == "/admin/"
    assert tablet.get("/admin/").status_code == 200

    switch(tablet, guest)
    switch(tablet, admin)
    assert (who(tablet), is_proved(tablet)) == ("Admin", False)


def test_proof_lasts_while_it_is_used_and_then_lapses(host, guest, monkeypatch):
    tablet = switched_to(host, beside=guest)
    tablet.post(PROVE, {"oldpassword": PASSWORD})
    began = proof.time.time()

    for minutes, good in ((14, True), (28, True), (44, False)):
        monkeypatch.setattr(proof.time, "time", lambda at=began + minutes * 60: at)
        assert is_proved(tablet) == good


@pytest.mark.parametrize("by_code", [False, True])
def test_proof_does_nothing_for_a_copy_of_the_cookies(host, guest, by_code):
    tablet = switched_to(host, beside=guest)
    copy = copy_of(tablet)

    if by_code:
        tablet.post(CODE, {"code": codes.issue(user=host, by=host).code})
    else:
        tablet.post(PROVE, {"oldpassword": PASSWORD})

    assert (is_proved(tablet), is_proved(copy)) == (True, False)
    switch(copy, host)
    assert (who(copy), is_proved(copy)) == ("Host", False)


def test_guesses_are_limited(host, guest, settings):
    limit(settings, "sign_in_name", 1)
    tablet = switched_to(host, beside=guest)
    tablet.post(PROVE, {"oldpassword": "a guess"})

    assert tablet.post(PROVE, {"oldpassword": PASSWORD}).status_code == 429
    assert not is_proved(tablet)


def test_a_name_alone_proves_nothing_and_asks_the_admin(newcomer, guest, admin):
    tablet = switched_to(newcomer, beside=guest)

    assert "Ask the admin" in tablet.post(PROVE, {"oldpassword": ""}).text
    assert not is_proved(tablet)
    tablet.post("/accounts/help/", tablet.get("/accounts/help/").context["form"].initial)
    assert HelpRequest.objects.open().get().user == newcomer
    tablet.post(CODE, {"code": codes.issue(user=newcomer, by=admin).code})
    assert (who(tablet), is_proved(tablet)) == ("Newcomer", True)


def test_signing_out_is_no_way_to_choose_someones_password(newcomer, guest):
    tablet = switched_to(newcomer, beside=guest)

    assert "only way in" in tablet.post("/accounts/logout/", {"password1": NEW}, follow=True).text

    newcomer.refresh_from_db()
    assert (who(tablet), newcomer.has_usable_password()) == ("Newcomer", False)


def test_a_code_left_on_the_screen_is_void_after_a_switch(host, guest):
    tablet = shared_by(guest, host)
    code = tablet.post("/accounts/code/new/").context["issued"].code

    switch(tablet, guest)

    assert "does not work" in Client().post(CODE, {"code": code}).text


def test_an_admin_who_shares_the_tablet_can_make_its_other_person_a_code(admin, newcomer):
    tablet = shared_by(newcomer, admin)
    page = reverse("admin:accounts_user_sign_in_code", args=[newcomer.pk])
    code = tablet.post(page, {"reason": "Wants a password"}).context["issued"].code

    switch(tablet, newcomer)
    tablet.post(CODE, {"code": code})

    assert (who(tablet), is_proved(tablet)) == ("Newcomer", True)


def test_after_a_switch_a_score_pad_can_be_kept_but_not_thrown_away(host, guest):
    pad, tablet = pad_of(host), switched_to(host, beside=guest)

    for name in ("pad-delete", "pad-link"):
        assert tablet.post(reverse(name, args=[pad.pk]), {"old": pad.token}).url.startswith(PROVE)

    assert pad.token in tablet.get(pad.get_absolute_url()).text
