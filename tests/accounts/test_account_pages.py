import json

import pytest
from django.test import Client
from django.urls import reverse

from accounts import urls
from accounts.models import Block, User
from accounts.services import blocks, notes
from games.storage import store
from tests.accounts.helpers import device_of, limit, who
from tests.support.markup import text_of
from tests.support.tables import PASSWORD, in_play, play_round, waiting_room

PREFERENCES, DATA = "/accounts/preferences/", "/accounts/data/"
ROUTES = {
    route.name: reverse(route.name, args=[1] * route.pattern.regex.groups)
    for route in urls.urlpatterns
}
OPEN_TO_VISITORS = {
    *("account_people", "account_someone_else", "account_switch", "account_take_off"),
    *("account_signup", "account_quick_signup", "account_login", "account_logout"),
    *("account_reset_password", "account_reset_password_from_key", "account_confirm_email"),
    *("account_code", "account_help", "account_invited", "account_easy_to_see"),
}
POST_ONLY = {"unblock", "account_dismiss_note", "account_withdraw_invitation"}


@pytest.mark.parametrize("name", sorted(ROUTES.keys() - OPEN_TO_VISITORS))
def test_a_visitor_is_sent_to_sign_in(client, db, name):
    response = client.generic("POST" if name in POST_ONLY else "GET", ROUTES[name])

    onward = "" if name in POST_ONLY else f"?next={ROUTES[name]}"
    assert response.url == f"/accounts/login/{onward}"


@pytest.mark.parametrize("name", sorted(ROUTES))
def test_the_wrong_method_is_refused(client, db, name):
    assert client.generic("GET" if name in POST_ONLY else "PUT", ROUTES[name]).status_code == 405


def test_every_post_needs_its_csrf_token(host):
    client = Client(enforce_csrf_checks=True)
    client.force_login(host)

    assert {client.post(url).status_code for url in ROUTES.values()} == {403}


def test_one_preference_is_set_alone(host):
    client = device_of(host)

    for change in [{"large_cards": "true"}, {"sounds": "0"}, {"theme": "dark"}] * 2:
        assert client.post(PREFERENCES, change).status_code == 204

    host.refresh_from_db()
    assert (host.large_cards, host.sounds, host.theme) == (True, False, "dark")
    assert host.confirm_discards


@pytest.mark.parametrize("change", [{}, {"theme": "red"}, {"sounds": "\0"}, {"is_staff": "true"}])
def test_a_bad_preference_is_refused(host, change):
    before = User.objects.values().get()

    assert Client().post(PREFERENCES, change).status_code == 302
    assert device_of(host).post(PREFERENCES, change).status_code == 400
    assert User.objects.values().get() | {"last_login": None} == before


def test_the_preferences_page_saves_every_switch(host):
    chosen = {"whole": "yes", "theme": "light", "four_colours": "on", "next": "/tables/7/"}

    assert device_of(host).post(PREFERENCES, chosen).url == "/tables/7/"
    host.refresh_from_db()
    assert (host.four_colours, host.sounds, host.theme) == (True, False, "light")


def test_a_note_shows_until_its_owner_dismisses_it(host, guest):
    note = notes.tell(user=host, text="Mind <your> words")
    dismiss = reverse("account_dismiss_note", args=[note.pk])
    client = device_of(host)

    device_of(guest).post(dismiss)
    assert "Mind <your> words" in text_of(client.get(PREFERENCES).text)
    assert client.post(dismiss, headers={"HX-Request": "true"}).status_code == 200
    assert "Mind" not in client.post(dismiss, {"next": PREFERENCES}, follow=True).text


def test_a_player_is_blocked_listed_and_unblocked(host, guest):
    client = device_of(host)
    waiting_room(host, guest)

    for _ in range(2):
        page = client.post(reverse("block", args=[guest.pk]), follow=True)
    assert reverse("unblock", args=[guest.pk]) in page.text

    device_of(guest).post(reverse("unblock", args=[host.pk]))
    assert Block.objects.between(guest.pk, [host.pk]).count() == 1

    for _ in range(2):
        page = client.post(reverse("unblock", args=[guest.pk]), follow=True)
    assert "not blocked anyone" in page.text


def test_nobody_blocks_themselves_or_a_ghost_or_learns_a_strangers_name(host, outsider):
    client = device_of(host)

    assert "cannot block" in client.post(reverse("block", args=[host.pk]), follow=True).text
    for user_id in (10**30, outsider.pk):
        assert client.post(reverse("block", args=[user_id])).status_code == 404
        assert "Outsider" not in client.post(reverse("unblock", args=[user_id]), follow=True).text
    assert not Block.objects.exists()


def test_the_download_holds_every_apps_part_and_no_secret(host, guest, outsider):
    blocks.block(by=host, blocked=guest)
    blocks.block(by=outsider, blocked=host)
    client = device_of(host)

    response = client.get(DATA + "download/")

    text = response.getvalue().decode()
    data = json.loads(text)
    assert (data["account"]["name"], data["blocked"]) == ("Host", ["Guest"])
    assert data["notifications"]["devices"] == []
    assert response["Content-Disposition"].startswith("attachment")
    for secret in [host.password, client.session.session_key, "Outsider"]:
        assert secret not in text


def test_downloads_are_limited(host, settings):
    limit(settings, "download_data", 1)
    client = device_of(host)

    assert [client.get(DATA + "download/").status_code for _ in range(2)] == [200, 429]


def test_deleting_an_account_frees_the_name_and_ends_its_sessions(access_changes, host):
    tablet, phone = device_of(host), device_of(host)

    for _ in range(2):
        tablet.post(DATA, {"oldpassword": PASSWORD, "sure": "on"})

    assert User.objects.named("Host") is None
    assert (who(tablet), who(phone)) == (None, None)
    assert "Host" in access_changes


@pytest.mark.parametrize("answer", [{"oldpassword": PASSWORD}, {"oldpassword": "x", "sure": "on"}])
def test_deleting_needs_the_password_and_the_tick(host, answer):
    assert device_of(host).post(DATA, answer).context["form"].errors
    assert User.objects.named("Host")


def test_an_account_with_no_password_can_be_deleted(newcomer):
    device_of(newcomer).post(DATA, {"sure": "on"})

    assert not User.objects.exists()


def test_the_only_admin_cannot_leave(admin):
    assert "only admin" in device_of(admin).post(DATA, {"oldpassword": PASSWORD, "sure": "on"}).text
    assert User.objects.named("Admin")


def test_an_account_stays_if_another_app_cannot_let_go_of_it(host, monkeypatch):
    def fail(**_):
        raise RuntimeError

    monkeypatch.setattr("clubs.services.departures.forget", fail)
    with pytest.raises(RuntimeError):
        device_of(host).post(DATA, {"oldpassword": PASSWORD, "sure": "on"})

    assert User.objects.named("Host")


def test_the_others_play_on_after_a_deletion(host, guest):
    table = in_play(host, guest)
    client = device_of(host)
    assert len(json.loads(client.get(DATA + "download/").getvalue())["tables"]) == 1

    client.post(DATA, {"oldpassword": PASSWORD, "sure": "on"})
    play_round(table)

    left = store.load(table.pk).players[0]
    assert left.bot
    assert "Host" not in left.name
