"""Every route, with the wrong person."""

import pytest
from django.core import serializers
from django.test import Client
from django.urls import reverse

from clubs.services import clubs, members
from clubs.services import pads as club_pads
from moderation.models import Report
from scorepad import urls
from scorepad.models import Entry, Pad, Player
from scorepad.services import pads
from tests.games.views.pages import client_of, url, words
from tests.support.clubs import club_of, place_of
from tests.support.pads import just, pad_of, standing, write

FOR_READERS = {"pad", "pad-sheet", "report-pad"}


@pytest.fixture
def club(host, guest, third):
    return club_of(host, guest, third)


@pytest.fixture
def pad(club, guest):
    """The host organises its club, the guest keeps it, and the third is a member."""
    players = ["Ann", "Bo", "Cy"]
    pad = club_pads.open_pad(club_id=club.pk, keeper=guest, game="hand-and-foot", players=players)
    write(guest, pad, 0, 100, 200, 300)
    return pad


def paths(pad):
    found = {it.name: url(it.name, pad, *[0] * len(it.pattern.converters)) for it in urls.of_a_pad}
    return found | {"report-pad": url("report-pad", pad)}


def answers(client, pad, besides=()):
    """By route, to the methods that it takes, and with all that any form asks for."""
    key = standing(pad).rounds[0].key
    fields = just(5, 10, 15) | {"key": key, "played": 1, "old": pad.token, "first": 1}
    fields |= {"name": "Mine", "complaint": "Rude."}
    return {
        name: {client.get(path).status_code, client.post(path, fields).status_code} - {405}
        for name, path in paths(pad).items()
        if name not in besides
    }


def all_are(status, found):
    return len(found) > 8 and found == {name: {status} for name in found}


def stored():
    models = (Pad, Player, Entry, Report)
    return [serializers.serialize("json", model.objects.order_by("pk")) for model in models]


def test_to_anyone_else_a_persons_pad_does_not_exist(host, outsider):
    pad = pad_of(host)
    write(host, pad, 0, 100, 200, 300)
    before = stored()

    assert all_are(404, answers(client_of(outsider), pad))
    assert all_are(302, answers(Client(), pad))
    assert "Ann" not in client_of(outsider).get(url("pads"), {"like": pad.pk}).text
    assert stored() == before


def test_an_outsider_and_a_keeper_who_has_left_find_no_club_pad(club, pad, host, guest, outsider):
    club_of(outsider, name="Another")
    members.remove(club_id=club.pk, user=host, member_id=place_of(club, guest).pk)
    before = stored()

    for user in (outsider, guest):
        assert all_are(404, answers(client_of(user), pad))
        assert "Ann" not in client_of(user).get(url("pads")).text + client_of(user).get("/").text
    assert stored() == before


def test_a_member_reads_a_club_pad_without_its_link_and_cannot_change_it(pad, third):
    client, before = client_of(third), stored()

    assert all_are(403, answers(client, pad, besides=FOR_READERS))
    for name in FOR_READERS:
        page = client.get(url(name, pad))
        assert page.status_code == 200
        assert pad.token not in page.text
    assert stored() == before


def test_an_organiser_corrects_a_members_pad(pad, host):
    write(host, pad, 0, 5, 10, 15)

    assert standing(pad).totals == [5, 10, 15]


@pytest.mark.parametrize("what", ["pad", "club"])
def test_what_is_closed_can_be_read_and_not_changed(what, club, pad, guest):
    if what == "pad":
        pads.close(pad_id=pad.pk, reason="Rude names.")
    else:
        clubs.close_for_good(club_id=club.pk, reason="Rude names.")
    before = stored()

    answers(client_of(guest), pad, besides=FOR_READERS)

    assert stored() == before
    assert "300" in words(client_of(guest).get(url("pad", pad)))
    assert Client().get(pad.follow_path).status_code == 404


def test_the_link_shows_the_scores_to_anyone_and_nothing_of_the_club(club, pad, guest):
    page = Client().get(pad.follow_path)

    assert "300" in words(page)
    for private in (club.name, guest.name, pad.get_absolute_url()):
        assert private not in page.text
    assert Client().post(pad.follow_path).status_code == 405


def test_a_follower_is_sent_the_sheet_only_when_it_has_changed(pad, guest):
    path, seen = url("pad-follow-sheet", pad.token), {"revision": standing(pad).pad.revision}
    assert Client().get(path, seen).status_code == 204

    write(guest, pad, 1, 1000, 5, 5)

    assert "1,100" in words(Client().get(path, seen))


def test_a_link_is_replaced_once_by_two_taps(pad, guest):
    old, tokens = pad.token, set()
    for _ in range(2):
        client_of(guest).post(url("pad-link", pad), {"old": old})
        tokens.add(Pad.objects.get().token)

    [new] = tokens
    for name in ("pad-follow", "pad-follow-sheet", "report-followed-pad"):
        assert client_of(guest).get(url(name, old)).status_code == 404
        assert client_of(guest).get(url(name, new)).status_code == 200


def test_numbers_too_large_for_the_database_are_refused(pad, guest):
    client, huge = client_of(guest), 10**30

    assert client.get(reverse("pad", args=[huge])).status_code == 404
    assert client.get(url("pads"), {"like": huge}).status_code == 200
    answer = client.post(url("pad-round", pad, huge), just(5, 5, 5) | {"key": "k"})
    assert answer.json()["reason"] == "Round 2 has to be entered first."
