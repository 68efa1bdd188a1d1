from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import sessions, signals
from tests.accounts.helpers import device_of, limit, set_site, sign_in, text, who
from tests.support.markup import parsed
from tests.support.tables import PASSWORD

LOGOUT = "/accounts/logout/"


def test_sign_in_ignores_case_and_stray_spaces(client, host):
    assert sign_in(client, "  hOST ", next="/tables/7/").url == "/tables/7/"
    assert who(client) == "Host"


@pytest.mark.parametrize("name", ["Host", "Nobody", "<i>"])
def test_a_wrong_name_or_password_keeps_the_name(client, host, name):
    page = sign_in(client, name, "not the password").text

    assert "do not go together" in page
    assert parsed(page).find("input", value=name)
    assert who(client) is None


@pytest.mark.parametrize(
    "elsewhere",
    ["https://example.com/", "//example.com", "/\\example.com", "/\t/example.com", "home", "/\n"],
)
def test_next_never_leaves_the_site(client, host, elsewhere):
    assert sign_in(client, "Host", next=elsewhere).url == "/"


@pytest.mark.parametrize("page", ["login", "signup", "code", "help", "password/reset"])
def test_next_is_carried_from_page_to_page(client, db, page):
    html = client.get(f"/accounts/{page}/", {"next": "/join/a?b=1&c=2"}).text
    main = parsed(html).main
    links = [link["href"] for link in main.select("a[href^='/accounts/']")]

    assert {link.partition("?")[2] for link in links} == {"next=/join/a%3Fb%3D1%26c%3D2"}
    assert len(main("form")) == len(main("input", {"name": "next", "value": "/join/a?b=1&c=2"}))


def test_allauths_pages_carry_the_sites_own_name_and_notice(client, db):
    set_site(name="Family Cards", notice="Back at six")

    page = client.get("/accounts/login/").text

    assert "Sign in · Family Cards" in page
    assert "Back at six" in page


def test_guesses_at_one_name_are_limited_however_it_is_spelt(client, host, guest, settings):
    limit(settings, "sign_in_name", 2)
    sign_in(client, "host", "guess one")
    sign_in(Client(REMOTE_ADDR="192.0.2.7"), " HOST", "guess two")

    assert sign_in(client, "Host").status_code == 429
    assert sign_in(client, "Guest").status_code == 302


def test_guesses_from_one_network_are_limited(client, host, settings):
    limit(settings, "sign_in", 1)
    sign_in(client, "Nobody")

    assert "Too many tries at signing in" in text(sign_in(client, "Host"))
    assert who(client) is None


def test_the_admins_sign_in_is_the_limited_one(client, admin):
    response = client.post(
        "/admin/login/?next=/admin/", {"username": "Admin", "password": PASSWORD}
    )

    assert response.url == "/accounts/login/?next=%2Fadmin%2F"
    assert who(client) is None


def test_a_session_lasts_for_months_and_a_visit_writes_nothing(client, host):
    sign_in(client, "Host")

    with CaptureQueriesContext(connection) as queries:
        client.get("/accounts/")

    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=170)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_visit_on_a_later_day_starts_the_months_afresh(client, host, monkeypatch):
    sign_in(client, "Host")
    later = timezone.now() + timedelta(days=100)
    monkeypatch.setattr(timezone, "now", lambda: later)

    response = client.get("/accounts/")

    assert Session.objects.get().expire_date == later + timedelta(days=180)
    assert response.cookies["sessionid"]["max-age"] == 180 * 24 * 3600


def test_signing_out_takes_a_press_and_leaves_other_devices_alone(host):
    tablet, phone = device_of(host), device_of(host)

    tablet.get(LOGOUT)
    assert who(tablet) == "Host"
    for _ in range(2):
        assert tablet.post(LOGOUT, {"next": "/join/a/"}).url == "/join/a/"
    assert (who(tablet), who(phone)) == (None, "Host")


def test_whoever_hears_of_a_sign_out_finds_the_session_gone(transactional_db, host):
    client = device_of(host)
    key, found = client.session.session_key, []

    def hear(**_):
        found.append(sessions.refusals([key]))

    signals.access_changed.connect(hear)
    client.post(LOGOUT)
    signals.access_changed.disconnect(hear)

    assert found == [{key: sessions.SIGNED_OUT}]


def test_signing_out_asks_for_a_password_first_if_there_is_none(newcomer):
    client = device_of(newcomer)

    asked = client.post(LOGOUT, {"next": "/join/a/"})
    assert "choose a password" in asked.text
    assert not asked.context["form"].errors
    assert "too short" in client.post(LOGOUT, {"password1": "tea"}).text
    assert who(client) == "Newcomer"

    assert client.post(LOGOUT, {"password1": PASSWORD, "next": "/join/a/"}).url == "/join/a/"
    assert who(client) is None
    sign_in(client, "Newcomer")
    assert who(client) == "Newcomer"


def test_someone_who_insists_can_sign_out_with_no_password(newcomer):
    client = device_of(newcomer)

    client.post(LOGOUT, {"anyway": "yes"})

    assert who(client) is None
