"""The one switch, before and after one has an account."""

from django.test import Client

from accounts.models import User
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed
from tests.support.tables import PASSWORD, waiting_room


def is_on(client, path="/"):
    return parsed(client.get(path).text).html.has_attr("data-easy-to-see")


def switch(client, on):
    assert (
        client.post(url("account_easy_to_see"), {"easy_to_see": "on"} if on else {}).status_code
        == 204
    )


def test_it_is_offered_on_the_join_page_and_goes_into_the_new_account(client, host):
    join = url("join", waiting_room(host, size=2).token)
    assert not is_on(client, join)

    switch(client, on=True)

    assert parsed(client.get(join).text).select_one("[name=easy_to_see]").has_attr("checked")
    client.post(url("account_quick_signup"), {"username": "Gran"})
    assert is_on(client_of(User.objects.get(username="Gran")))
    switch(client, on=False)
    assert not is_on(client)


def test_signing_in_can_turn_it_on_but_never_off(host):
    for wanted in (True, False):
        client = Client()
        switch(client, on=wanted)

        client.post(url("account_login"), {"login": host.name, "password": PASSWORD})

        host.refresh_from_db()
        assert host.easy_to_see
