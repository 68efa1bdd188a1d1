from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.services import invitations, names
from core import person_names
from tests.accounts.helpers import device_of, limit, set_site, sign_in, sign_up, text, who
from tests.support.markup import parsed
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db
QUICK = "/accounts/signup/quick/"


@pytest.fixture
def invited(admin):
    client = Client()
    client.get(reverse("account_invited", args=[invitations.make(by=admin).token]))
    return client


def test_a_name_and_a_password_are_enough(client):
    response = sign_up(client, " Grandma  Jo ", next="/tables/7/")

    assert response.url == "/tables/7/"
    assert who(client) == "Grandma Jo"


def test_a_couple_can_share_an_address():
    for name in ["North", "South"]:
        sign_up(Client(), name, email="Home@example.com")

    assert User.objects.filter(email="home@example.com").count() == 2


@pytest.mark.parametrize(
    ("password", "reason"),
    [
        ("teapot", "too short"),
        ("password1", "would guess"),
        ("grandmajo", "cannot be your name"),
        ("x" * 201, "at most 200"),
    ],
)
def test_a_weak_password_is_refused_and_nothing_typed_is_lost(client, password, reason):
    page = parsed(sign_up(client, "Grandma Jo", password, email="jo@example.com").text)

    assert reason in page.text
    assert {"Grandma Jo", password, "jo@example.com"} <= {it.get("value") for it in page("input")}
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["", "a\0", "x" * 5000, "<script>alert(1)</script>", "HOST"])
def test_a_bad_name_is_refused(client, host, name):
    response = sign_up(client, name)

    assert "username" in response.context["form"].errors
    assert not parsed(response.text).main("script")
    assert User.objects.count() == 1


@pytest.mark.parametrize("url", ["/accounts/signup/", QUICK])
def test_the_loser_of_a_race_for_a_name_is_told(invited, host, monkeypatch, url):
    monkeypatch.setattr(
        names, "available", person_names.tidy
    )  # As if checked before Host signed up.

    response = invited.post(url, {"username": "HOST", "password1": PASSWORD})

    assert "already has that name" in text(response)
    assert who(invited) is None


def test_signing_up_twice_makes_one_account(client):
    sign_up(client, "North")

    assert sign_up(client, "North").url == "/"
    assert User.objects.count() == 1


def test_sign_ups_from_one_network_are_limited(settings):
    limit(settings, "sign_up", 1)
    sign_up(Client(), "North")

    refused = sign_up(Client(), "South")

    assert refused.status_code == 429
    assert "Too many tries at signing up" in text(refused)
    assert sign_up(Client(REMOTE_ADDR="192.168.1.7"), "South").status_code == 302


def test_an_invitation_only_site_takes_only_the_invited(client, invited):
    set_site(sign_up="invitation")

    refused = sign_up(client, "Outsider")
    sign_up(invited, "Guest")

    assert refused.status_code == 403
    assert "by invitation" in text(refused)
    assert (who(client), who(invited)) == (None, "Guest")


@pytest.mark.parametrize("url", ["/accounts/signup/", QUICK])
def test_a_closed_site_takes_nobody(invited, url):
    set_site(sign_up="closed")

    assert invited.post(url, {"username": "Guest", "password1": PASSWORD}).status_code == 403
    assert User.objects.named("Guest") is None


def test_the_invited_can_register_with_a_name_alone(invited):
    response = invited.post(QUICK, {"username": "Guest", "next": "/tables/7/"})

    assert response.url == "/tables/7/"
    assert who(invited) == "Guest"
    assert not User.objects.named("Guest").has_usable_password()
    assert invited.post(QUICK, {"username": "Guest"}).url == "/"


def test_someone_who_types_their_own_name_on_a_second_device_is_led_to_a_code(invited, host):
    page = invited.post(reverse("account_quick_signup"), {"username": "host"})

    assert "Is that you, on another device?" in page.text


def test_others_are_sent_to_the_full_sign_up(client):
    response = client.post(QUICK, {"username": "Guest", "next": "/tables/7/"})

    assert response.url == "/accounts/signup/?next=%2Ftables%2F7%2F"
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["", "!", PASSWORD])
def test_nobody_can_sign_in_to_an_account_with_no_password(client, newcomer, password):
    sign_in(client, "Newcomer", password)

    assert who(client) is None


def test_an_admin_makes_and_withdraws_an_invitation(client, admin):
    desk = device_of(admin)
    page = desk.post(reverse("account_invitations"), follow=True)
    invitation = Invitation.objects.get()
    link = reverse("account_invited", args=[invitation.token])

    assert link in page.text
    assert client.get(link).url == "/accounts/signup/"
    for _ in range(2):
        desk.post(reverse("account_withdraw_invitation", args=[invitation.pk]))
    assert client.get(link).status_code == 404


def test_an_old_invitation_says_so(client, admin):
    old = Invitation.objects.create(made_by=admin, expires_at=timezone.now() - timedelta(seconds=1))

    assert "has ended" in text(client.get(reverse("account_invited", args=[old.token])))


def test_only_a_superuser_handles_invitations(admin, host):
    invitation = invitations.make(by=admin)
    client = device_of(host)

    for url in ["/accounts/invitations/", f"/accounts/invitations/{invitation.pk}/withdraw/"]:
        assert client.post(url).status_code == 403
    assert list(Invitation.objects.all()) == [invitation]
