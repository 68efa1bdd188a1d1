"""The club's link, and personal links."""

import pytest
from django.test import Client

from accounts.models import User
from clubs.services import admission
from core import qr
from games.models import Seat
from hosting.models import Site
from tests.games.views.pages import client_of, url, words
from tests.support.clubs import club_of, club_table, place_of, scored
from tests.support.markup import parsed


@pytest.fixture
def club(host):
    club = club_of(host, "Ann Lee", "Bob")
    scored(club, (["Ann Lee"], 4321), (["Bob"], 400))
    return club


@pytest.fixture
def ann(club):
    return place_of(club, "Ann Lee")


def press(user, path, client=None):
    return (client or client_of(user)).post(path, {"account": user.pk}, follow=True)


def manage(host, member, action):
    return client_of(host).post(url("club-manage-act", member.club, member, action), follow=True)


def sign_ups(mode):
    site = Site.current()
    site.sign_up = mode
    site.save()


def test_a_link_shows_nothing_of_the_club_and_opening_it_changes_nothing(club, ann, guest):
    for client in (Client(), client_of(guest)):
        for path in (url("club-join", club.token), ann.claim_path):
            shown = words(client.get(path))
            assert club.name in shown
            assert not any(secret in shown for secret in ("Host", "Bob", "4,321"))
    assert not guest.memberships.exists()


def test_joining_twice_makes_one_ordinary_member(club, guest):
    for _ in range(2):
        assert press(guest, url("club-join", club.token)).request["PATH_INFO"] == url("club", club)

    assert list(guest.memberships.values_list("name", "is_organiser")) == [("Guest", False)]


def test_a_replaced_link_is_dead_and_a_second_tap_keeps_the_new_one(club, host, guest):
    old, tokens = club.token, set()
    for _ in range(2):
        client_of(host).post(url("club-invite", club), {"old": old})
        club.refresh_from_db()
        tokens.add(club.token)

    assert len(tokens - {old}) == 1
    assert press(guest, url("club-join", old)).status_code == 404
    assert press(guest, url("club-join", club.token)).status_code == 200


@pytest.mark.parametrize("personal", [False, True])
@pytest.mark.parametrize(
    ("mode", "withdrawn", "admitted"),
    [("invitation", False, True), ("invitation", True, False), ("closed", False, False)],
)
def test_a_link_respects_who_may_sign_up(club, ann, host, personal, mode, withdrawn, admitted):
    sign_ups(mode)
    newcomer, path = Client(), ann.claim_path if personal else url("club-join", club.token)
    newcomer.get(path)
    if withdrawn and personal:
        manage(host, ann, "withdraw-link")
    elif withdrawn:
        client_of(host).post(url("club-invite", club), {"old": club.token})

    newcomer.post(url("account_quick_signup"), {"username": "Newcomer", "next": path})

    assert User.objects.filter(username="Newcomer").exists() == admitted
    assert club.members.exclude(user=None).count() == 1


def test_a_personal_link_claims_a_place_and_its_scores_once(club, ann, host, guest, third):
    club_table(club, host, "easy")
    client = client_of(guest)
    assert "Claim my place as Guest" in words(client.get(ann.claim_path))

    for _ in range(2):
        assert press(guest, ann.claim_path, client).request["PATH_INFO"] == url("club", club)

    claimed = place_of(club, guest)
    assert (claimed, claimed.is_organiser, claimed.results.get().total) == (ann, False, 4321)
    assert not Seat.objects.filter(user=guest).exists()
    assert press(third, ann.claim_path).status_code == 404
    stranger = Client()
    assert stranger.post(ann.claim_path).status_code == 404
    assert "_auth_user_id" not in stranger.session


def test_a_used_slip_leads_its_owner_on_and_tells_nobody_else_of_the_club(club, ann, guest, third):
    press(guest, ann.claim_path)

    assert f"Go to {club.name}" in words(client_of(guest).get(ann.claim_path))
    assert "just sign in" in words(Client().get(ann.claim_path))
    for client in (client_of(third), Client()):
        assert club.name not in client.get(ann.claim_path).text


def test_a_press_counts_only_for_the_account_that_it_named(club, ann, guest, third):
    for path in (ann.claim_path, url("club-join", club.token)):
        assert "Someone else has signed in" in words(press(guest, path, client_of(third)))

    assert club.members.exclude(user=None).count() == 1


def test_someone_who_came_by_the_clubs_link_can_still_claim_their_place(club, ann, guest):
    press(guest, url("club-join", club.token))

    press(guest, ann.claim_path)

    assert place_of(club, guest) == ann
    assert club.members.current().count() == 3


def test_an_organiser_or_someone_with_a_place_cannot_take_another(club, ann, host, guest):
    press(guest, place_of(club, "Bob").claim_path)

    for user in (host, guest):
        assert "has a place in the club already" in words(press(user, ann.claim_path))
    assert place_of(club, "Ann Lee").user is None


def test_undoing_a_claim_frees_the_place_under_a_new_link(club, ann, host, guest, third):
    press(guest, ann.claim_path)
    manage(host, ann, "promote")

    manage(host, ann, "undo-claim")

    assert client_of(guest).get(url("club", club)).status_code == 404
    assert "undone your claim" in guest.notes.get().text
    assert press(guest, ann.claim_path).status_code == 404
    press(third, place_of(club, "Ann Lee").claim_path)
    claimed = place_of(club, third)
    assert (claimed.results.count(), claimed.is_organiser) == (1, False)


def test_a_slip_holds_its_owners_link_until_that_is_withdrawn(club, ann, host):
    client = client_of(host)
    slip = parsed(client.get(url("club-slips", club), {"member": ann.pk}).text).select(".slips li")
    assert [it.code.text for it in slip] == [f"http://testserver{ann.claim_path}"]
    assert client.get(slip[0].img["src"]).content == qr.file(slip[0].code.text)

    manage(host, ann, "withdraw-link")

    assert "Ann Lee" not in words(client.get(url("club-slips", club)))
    assert client.get(slip[0].img["src"]).status_code == 404


def test_someone_removed_stays_out_until_they_are_brought_back(club, ann, host, guest):
    press(guest, ann.claim_path)

    manage(host, ann, "remove")

    for path in (url("club-join", club.token), place_of(club, "Bob").claim_path):
        assert admission.REMOVED in words(press(guest, path))
    manage(host, ann, "bring-back")
    assert client_of(guest).get(url("club", club)).status_code == 200


def test_someone_who_left_comes_back_to_their_scores(club, ann, guest):
    press(guest, ann.claim_path)
    client_of(guest).post(url("club-leave", club))
    assert client_of(guest).get(url("club", club)).status_code == 404

    press(guest, url("club-join", club.token))

    assert club.members.current().get(user=guest) == ann


@pytest.mark.parametrize(("limit", "said"), [("MOST_MEMBERS", "no room"), ("CLUBS_A_USER", "most")])
def test_past_a_limit_nobody_joins(club, guest, monkeypatch, limit, said):
    monkeypatch.setattr(admission, limit, 0)

    assert said in words(press(guest, url("club-join", club.token)))
    assert not guest.memberships.exists()


@pytest.mark.parametrize(
    ("on_the_roster", "offered"),
    [
        ("Dorothy “Dot” O’Brien", "Dorothy Dot O’Brien"),
        ("Bob (the tall one)", "Bob the tall one"),
        ("Pat/Mo", "Pat Mo"),
        ("Lee, Zoë", "Lee, Zoë"),
    ],
)
def test_the_name_that_a_slip_offers_is_one_that_can_sign_up(host, on_the_roster, offered):
    path, client = place_of(club_of(host, on_the_roster), on_the_roster).claim_path, Client()
    name = parsed(client.get(path).text).select_one("[name=username]")["value"]

    client.post(url("account_quick_signup"), {"username": name, "next": path})

    press(User.objects.get(username=offered), path, client)
    assert User.objects.get(username=offered).memberships.get().name == on_the_roster
