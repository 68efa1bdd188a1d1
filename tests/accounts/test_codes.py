from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import HelpRequest, SignInCode
from accounts.services import cleanup, codes, passwords, sanctions
from tests.accounts.helpers import device_of, limit, sign_in, text, who
from tests.support.markup import parsed, text_of
from tests.support.tables import PASSWORD

ENTER, MAKE, CHANGE = "/accounts/code/", "/accounts/code/new/", "/accounts/password/change/"
NEW = "scones with jam"


def enter(code, client=None, **more):
    client = client or Client()
    client.post(ENTER, {"code": code, **more})
    return client


def test_a_player_makes_a_code_for_another_device(host):
    page = device_of(host).post(MAKE)
    code = parsed(page.text).find(class_="code").text.strip()

    assert f"{ENTER}?code={code}" in page.text
    assert "no-store" in page["Cache-Control"]
    assert who(enter(code)) == "Host"
    assert not host.notes.exists()


def code_made_on(device):
    return device.post(MAKE).context["issued"].code


def code_for_a_new_player(admins_device):
    answers = {"name": "North", "reason": "Asked on the phone."}
    return admins_device.post(reverse("admin:accounts_user_add"), answers).context["issued"].code


@pytest.mark.parametrize("make", [code_made_on, code_for_a_new_player])
def test_signing_out_voids_the_codes_that_the_device_made(admin, client, make):
    device = device_of(admin)
    code = make(device)

    device.post("/accounts/logout/")
    sign_in(device, "Admin")

    assert "stays signed in" in client.post(ENTER, {"code": code}).text
    assert who(client) is None


def test_signing_out_on_another_device_leaves_a_code_good(host):
    code = code_made_on(device_of(host))

    device_of(host).post("/accounts/logout/")

    assert who(enter(code)) == "Host"


def test_a_code_is_void_once_someone_else_signs_in_on_its_device(host, guest):
    device = device_of(host)
    code = code_made_on(device)

    assert who(enter(code_made_on(device_of(guest)), device)) == "Guest"
    assert who(enter(code)) is None


def test_an_admin_can_use_a_players_code_on_the_device_that_made_it(admin):
    device = device_of(admin)

    assert who(enter(code_for_a_new_player(device), device)) == "North"


@pytest.mark.parametrize(("signs_out", "gets_in"), [(False, "North"), (True, None)])
def test_a_code_stays_with_its_device_when_its_maker_changes_password(admin, signs_out, gets_in):
    device = device_of(admin)
    code = code_for_a_new_player(device)

    assert device.post(CHANGE, {"oldpassword": PASSWORD, "password1": NEW}).status_code == 302
    if signs_out:
        device.post("/accounts/logout/")

    assert who(enter(code)) == gets_in


def test_only_a_press_spends_a_code_and_only_once(client, host):
    issued = codes.issue(user=host, by=host)

    assert parsed(client.get(issued.path).text).find("input", value=issued.code)
    assert who(client) is None
    assert who(enter(issued.code)) == "Host"
    assert "does not work" in client.post(ENTER, {"code": issued.code}).text


@pytest.mark.parametrize(
    "typed",
    [
        lambda issued: issued.code.lower().replace("-", " "),
        lambda issued: issued.code.replace("-", ""),
        lambda issued: f" http://cards.example{issued.path} ",
    ],
)
def test_a_code_can_be_typed_loosely_or_pasted_as_its_link(host, typed):
    assert who(enter(typed(codes.issue(user=host, by=host)))) == "Host"


@pytest.mark.parametrize("junk", ["", "---", "a\0", "é" * 600])
def test_junk_signs_nobody_in(host, junk):
    codes.issue(user=host, by=host)

    assert who(enter(junk)) is None


def test_a_code_ends_with_time_a_newer_code_or_a_new_password(host, monkeypatch):
    replaced = codes.issue(user=host, by=host)
    outdated = codes.issue(user=host, by=host)
    assert codes.spend(typed=replaced.code) is None

    passwords.change(user=host, password=NEW)
    assert codes.spend(typed=outdated.code) is None

    old = codes.issue(user=host, by=host)
    later = timezone.now() + timedelta(minutes=codes.MINUTES)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert codes.spend(typed=old.code) is None


def test_an_admins_code_is_logged_and_shown_to_the_player_for_good(admin, host, caplog):
    issued = codes.issue(user=host, by=admin)
    client = enter(issued.code)

    assert "An admin (Admin) made a sign-in code" in client.get("/accounts/").text
    assert f"made a sign-in code for user {host.pk}" in caplog.text
    assert issued.code not in caplog.text + str(SignInCode.objects.values().get())

    host.notes.all().delete()
    codes.revoke(user=host)
    cleanup.clear_expired()
    assert "Sign-in codes made by an admin" in client.get("/accounts/").text


def test_only_a_superuser_makes_a_code_for_someone_else(host, guest):
    guest.is_staff = True

    with pytest.raises(PermissionDenied):
        codes.issue(user=host, by=guest)


def test_after_a_code_one_new_password_can_be_set_without_the_old(client, host):
    code = codes.issue(user=host, by=host).code
    offer = client.post(ENTER, {"code": code, "next": "/tables/7/"}, follow=True)
    assert parsed(offer.text).find("a", href="/tables/7/")

    assert client.post(CHANGE, {"password1": NEW, "next": "/tables/7/"}).url == "/tables/7/"
    assert sign_in(Client(), "Host", NEW).status_code == 302
    assert "oldpassword" in client.post(CHANGE, {"password1": "a third one"}).context["form"].errors


def test_a_code_takes_over_a_shared_tablet(host, guest):
    assert who(enter(codes.issue(user=guest, by=guest).code, device_of(host))) == "Guest"


def test_a_code_does_not_strand_a_player_who_has_no_password(host, newcomer):
    issued = codes.issue(user=host, by=host)

    assert "choose a password" in device_of(newcomer).get(issued.path, follow=True).text


def test_a_code_does_not_open_a_deactivated_account(client, host):
    issued = codes.issue(user=host, by=host)
    sanctions.deactivate(user=host, reason="Asked for")

    assert "Asked for" in client.post(ENTER, {"code": issued.code}).text
    assert who(client) is None


def test_guessing_and_making_codes_are_limited(client, host, settings):
    limit(settings, "sign_in_code", 1)
    limit(settings, "make_code", 1)
    tablet = device_of(host)
    code = tablet.post(MAKE).context["issued"].code
    enter("BBB-BBB-BBB")

    assert client.post(ENTER, {"code": code}).status_code == 429
    assert tablet.post(MAKE).status_code == 429


def test_asking_for_help_twice_is_one_request_which_a_code_settles(client, host, admin):
    client.post("/accounts/help/", {"username": "host", "message": "Ring me"})
    client.post("/accounts/help/", {"username": "host"})

    assert [(ask.user, ask.message) for ask in HelpRequest.objects.open()] == [(host, "Ring me")]
    codes.issue(user=host, by=admin)
    assert not HelpRequest.objects.open().exists()


def test_signing_in_unaided_settles_a_request(client, host):
    client.post("/accounts/help/", {"username": "Host"})

    sign_in(client, "Host")

    assert HelpRequest.objects.get().settled_at


def test_asking_for_help_needs_a_known_name_and_is_limited(client, host, settings):
    limit(settings, "sign_in_help", 1)

    assert "Nobody here has" in text(client.post("/accounts/help/", {"username": "Hots"}))
    assert client.post("/accounts/help/", {"username": "Host"}).status_code == 429
    assert not HelpRequest.objects.exists()


def test_a_new_player_is_welcomed_with_one_note_and_only_later_welcomed_back(admin):
    code = code_for_a_new_player(device_of(admin))
    page = Client().post(ENTER, {"code": code}, follow=True)
    player = page.context["user"]

    assert "Welcome, North" in text_of(page.text)
    assert "forgotten" not in page.text
    assert player.notes.count() == 1
    again = Client().post(ENTER, {"code": codes.issue(user=player, by=player).code}, follow=True)
    assert "Welcome back" in again.text
