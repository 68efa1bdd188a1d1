"""Merging, organisers, leaving, and what becomes of a member whose account changes."""

import json
from datetime import timedelta

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts import signals
from accounts.services import own_data, sanctions
from clubs.models import Club, Source
from clubs.services import admission, members, merges, results, seasons
from core.errors import Refused
from tests.games.views.pages import client_of, read, url, words
from tests.support.clubs import club_of, place_of, scored


def merge(club, by, kept, dropped):
    kept_id, dropped_id = place_of(club, kept).pk, place_of(club, dropped).pk
    merges.merge(club_id=club.pk, user=by, kept_id=kept_id, dropped_id=dropped_id)


def organisers(club):
    return [it.name for it in club.members.organisers().order_by("pk")]


def test_a_merge_is_shown_first_and_then_joins_scores_and_account(host, guest):
    club = club_of(host, guest, "Gus")
    scored(club, ([guest], 900), ([host], 0))
    scored(club, (["Gus"], 700), ([host], 0))
    gus, client = place_of(club, "Gus"), client_of(host)
    path = f"{url('club-merge', club, gus)}?with={place_of(club, guest).pk}"
    assert "cannot be undone" in words(client.get(path))
    assert club.members.current().count() == 3

    for _ in range(2):
        assert "now one, as Gus" in words(client.post(path, follow=True))

    kept = place_of(club, guest)
    assert (kept, kept.token, kept.results.count()) == (gus, "", 2)
    assert club.members.current().count() == 2


def test_two_accounts_or_two_players_of_one_game_are_never_merged(host, guest):
    club = club_of(host, guest, "Ann", "Annie")
    scored(club, (["Ann"], 900), (["Annie"], 0))

    with pytest.raises(Refused, match="two accounts"):
        merge(club, host, host, guest)
    with pytest.raises(Refused, match="same game"):
        merge(club, host, "Ann", "Annie")


def test_a_pad_that_names_a_merged_place_counts_for_the_one_that_was_kept(host):
    club = club_of(host, "Ann", "Annie", "Nan")
    sides = [results.Side([place_of(club, "Nan").pk], 900), results.Side(["Teapot"], 0)]
    merge(club, host, "Annie", "Nan")
    merge(club, host, "Ann", "Annie")

    results.record(club_id=club.pk, source=Source.PAD, source_id=1, game="castelino", sides=sides)

    assert place_of(club, "Ann").results.get().total == 900


def test_a_new_name_must_be_nobody_elses(host):
    club = club_of(host, "Ann", "Bob")
    path, client = url("club-manage", club, place_of(club, "Bob")), client_of(host)

    assert "on the roster already" in words(client.post(path, {"name": "ANN"}))
    client.post(path, {"name": " Bob   Ray "})

    assert place_of(club, "Bob Ray")


def test_a_club_always_has_an_organiser_with_an_account(host):
    club = club_of(host, "Ann")
    own = {"club_id": club.pk, "user": host, "member_id": place_of(club, host).pk}

    for service in (members.demote, members.remove, members.undo_claim):
        with pytest.raises(Refused):
            service(**own)
    with pytest.raises(Refused, match="needs an account"):
        members.promote(**own | {"member_id": place_of(club, "Ann").pk})


GOINGS = {
    "leaves": lambda club, user: client_of(user).post(url("club-leave", club)),
    "is deleted": lambda club, user: own_data.delete(user=user),
    "is deactivated": lambda club, user: sanctions.deactivate(user=user, reason="Spam."),
    "is suspended": lambda club, user: suspend(user),
}


def suspend(user):
    sanctions.suspend(user=user, until=timezone.now() + timedelta(days=1), reason="Rude.")


@pytest.mark.parametrize("going", GOINGS)
def test_a_club_passes_to_its_longest_member_who_can_sign_in(host, guest, third, outsider, going):
    club = club_of(host, "Ann", outsider, guest, third)
    sanctions.deactivate(user=outsider, reason="Spam.")

    GOINGS[going](club, host)

    assert set(organisers(club)) - {"Host"} == {"Guest"}
    assert "passed to you" in guest.notes.get().text


def test_an_organiser_who_is_back_from_a_suspension_can_take_the_club_back(host, guest):
    club = club_of(host, guest)
    place = {"club_id": club.pk, "member_id": place_of(club, guest).pk}
    suspend(host)

    with pytest.raises(Refused, match="needs an organiser"):
        members.demote(user=guest, **place)

    sanctions.lift_suspension(user=host)
    members.demote(user=host, **place)
    assert organisers(club) == ["Host"]


def test_a_club_gains_an_organiser_only_when_the_last_is_suspended(host, guest, third):
    club = club_of(host, guest, third)
    members.promote(club_id=club.pk, user=host, member_id=place_of(club, third).pk)

    suspend(host)
    assert set(organisers(club)) == {"Host", "Third"}

    suspend(third)
    assert set(organisers(club)) == {"Host", "Guest", "Third"}


@pytest.mark.parametrize("by_personal_link", [True, False])
def test_a_club_that_had_nobody_to_pass_to_passes_to_the_next_who_comes(
    host, guest, by_personal_link
):
    club = club_of(host, "Ann")
    suspend(host)

    if by_personal_link:
        admission.claim(club_id=club.pk, user=guest, token=place_of(club, "Ann").token)
    else:
        admission.join(club_id=club.pk, user=guest, token=club.token)

    assert place_of(club, guest).is_organiser


def test_a_club_with_another_organiser_passes_to_nobody(host, guest, third):
    club = club_of(host, guest, third)
    members.promote(club_id=club.pk, user=host, member_id=place_of(club, third).pk)

    own_data.delete(user=host)

    assert organisers(club) == ["Third"]


def test_the_last_account_to_leave_is_warned_that_the_club_goes_too(host):
    club, client = club_of(host, "Ann"), client_of(host)
    scored(club, ([host], 900), (["Ann"], 0))
    assert "leaving deletes the club" in read(host, "club-leave", club)

    client.post(url("club-leave", club))
    assert Club.objects.exists()
    client.post(url("club-leave", club), {"delete": "yes"})
    assert not Club.objects.exists()


def test_a_deleted_accounts_scores_stay_under_no_name(host, guest):
    club = club_of(host, guest, "Gus")
    season = club.seasons.get()
    scored(club, (["Gus"], 4321), ([host], 0))
    seasons.close(club_id=club.pk, user=host, season_id=season.pk, next_name="Next")
    merge(club, host, guest, "Gus")
    alone = club_of(guest, "Ann", name="Alone")

    own_data.delete(user=guest)

    assert "Hand and Foot A former member" in read(host, "club-season", club, season)
    assert set(club.members.values_list("name", flat=True)) == {"Host", "A former member"}
    assert not Club.objects.filter(pk=alone.pk).exists()


def test_a_name_follows_its_account_until_an_organiser_sets_it(host, guest, third):
    club = club_of(host, guest, third)
    members.rename(club_id=club.pk, user=host, member_id=place_of(club, third).pk, name="Nana")

    for user in (guest, third):
        user.username += " Two"
        signals.renamed.send(None, user=user)

    assert [place_of(club, it).name for it in (guest, third)] == ["Guest Two", "Nana"]


def test_a_download_has_ones_own_scores_and_nothing_of_the_others(host, guest):
    club = club_of(host, guest, "Ann")
    scored(club, ([guest], 4321), (["Ann"], 8765))

    [own] = own_data.export(guest)["clubs"]

    assert (own["club"], own["results"][0]["total"], len(own["ratings"])) == (club.name, 4321, 1)
    text = json.dumps(own, cls=DjangoJSONEncoder)
    assert not any(secret in text for secret in ("Ann", "Host", ": 8765", club.token))


def test_deleting_an_account_first_says_what_becomes_of_its_clubs(host, guest):
    club_of(host, "Ann", name="Mondays")
    club_of(host, guest, name="Fridays")

    said = words(client_of(host).get(url("account_data")))

    assert "Mondays is deleted too" in said
    assert "Fridays passes to Guest" in said
    assert "Fridays" not in words(client_of(guest).get(url("account_data")))
