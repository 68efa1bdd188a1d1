"""Someone who is not signed in: whether they may sign up, and what is stored about them."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import visitors
from accounts.services import codes, invitations
from clubs.services import clubs
from hosting.forms import SetupForm
from tests.accounts.helpers import set_site, sign_up, who
from tests.support.devices import shared_by
from tests.support.tables import waiting_room

STRANGER = "203.0.113.9"


@pytest.fixture
def links(host, admin):
    club = clubs.start(user=host, name="Tuesdays", time_zone="UTC")
    club.members.create(name="Ann")
    return [
        reverse("club-join", args=[club.token]),
        club.members.get(name="Ann").claim_path,
        reverse("join", args=[waiting_room(host, size=2).token]),
        reverse("account_invited", args=[invitations.make(by=admin).token]),
    ]


@pytest.mark.parametrize("is_set_up", [False, True])
def test_by_default_home_signs_up_freely_and_a_stranger_does_not(db, is_set_up):
    if is_set_up:
        set_site(is_set_up=True, sign_up=SetupForm()["sign_up"].initial)

    assert sign_up(Client(), "North").status_code == 302
    assert sign_up(Client(REMOTE_ADDR="192.168.1.30"), "South").status_code == 302
    assert sign_up(Client(REMOTE_ADDR=STRANGER), "East").status_code == 403


def test_every_kind_of_link_lets_a_stranger_sign_up(links):
    for link, name in zip(links, ("North", "South", "East", "West"), strict=True):
        stranger = Client(REMOTE_ADDR=STRANGER)
        stranger.get(link)

        sign_up(stranger, name)

        assert who(stranger) == name


def test_a_host_can_open_the_site_to_everyone(db):
    set_site(sign_up="open")

    assert sign_up(Client(REMOTE_ADDR=STRANGER), "East").status_code == 302


def test_a_visit_stores_no_session(links):
    for path in ("/", "/accounts/login/", "/accounts/signup/", "/accounts/code/", *links):
        assert Client().get(path, follow=True).status_code == 200
    Client().post(reverse("account_easy_to_see"), {"easy_to_see": "on"})

    assert not Session.objects.exists()


def test_a_cookie_that_was_altered_invites_nobody(links):
    stranger = Client(REMOTE_ADDR=STRANGER)
    stranger.get(links[0])
    stranger.cookies[visitors.COOKIE] = stranger.cookies[visitors.COOKIE].value + "x"

    assert sign_up(stranger, "East").status_code == 403


def test_signing_out_forgets_the_links_that_were_followed(links):
    stranger = Client(REMOTE_ADDR=STRANGER)
    stranger.get(links[0])
    sign_up(stranger, "East")

    stranger.post(reverse("account_logout"))

    assert sign_up(stranger, "West").status_code == 403


def test_a_session_is_kept_for_a_day_until_someone_signs_in_to_it(host, guest):
    def days_left():
        left = Session.objects.get(pk=tablet.session.session_key).expire_date - timezone.now()
        return round(left / timedelta(days=1))

    tablet = shared_by(host)
    tablet.post(reverse("account_someone_else"), {"keep": "yes"})
    assert days_left() == 1

    tablet.post(reverse("account_code"), {"code": codes.issue(user=guest, by=guest).code})

    assert (who(tablet), days_left()) == ("Guest", 180)
