"""A club's score pads."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Note
from accounts.services import own_data
from clubs.models import ClubGame, Result
from clubs.services import pads, seasons
from core.errors import Refused
from games.catalogue import GAMES
from scorepad.models import Pad
from tests.games.views.pages import client_of, read, url, words
from tests.support.clubs import club_of, place_of, scored
from tests.support.devices import switched_to
from tests.support.markup import parsed, text_of
from tests.support.pads import just, send, standing, write
from tests.support.tables import PASSWORD


def partners(club):
    preset = next(it for it in GAMES["hand-and-foot"].presets if it.key == "partners")
    club.rules = {"hand-and-foot": {"name": preset.name, "options": dict(preset.options)}}
    club.save()
    return club


def test_a_seating_opens_a_pad_with_partners_opposite_and_a_player_to_keep_it(host, guest):
    club = partners(club_of(host, guest, "Ann", "Bo"))
    ann, bo, with_account = (place_of(club, it) for it in ("Ann", "Bo", guest))

    pad = pads.open_for_seating(
        club_id=club.pk, game="hand-and-foot", sides=[[ann, bo], ["Visitor", with_account]]
    )

    assert [it.name for it in pad.players.all()] == ["Ann", "Visitor", "Bo", "Guest"]
    assert (pad.keeper, pad.rules_name, pad.of_club.club) == (guest, "Partners", club)


def test_sides_that_the_rules_do_not_make_are_refused(host):
    club = partners(club_of(host))

    with pytest.raises(Refused, match="2 equal sides"):
        pads.open_for_seating(club_id=club.pk, game="hand-and-foot", sides=["ABC", "D"])


def start(user, club, *players, **more):
    fields = {f"player{at}": getattr(it, "pk", it) for at, it in enumerate(players)}
    return client_of(user).post(club.pads_path, fields | {"key": "k"} | more)


def results():
    rows = Result.objects.order_by("side")
    return [(str(it.member or it.name), it.total, it.place) for it in rows]


@pytest.fixture
def finished(host, guest):
    """The guest keeps it, and has won it."""
    club = club_of(host, guest, "Ann")
    for _ in range(2):
        start(guest, club, place_of(club, guest), place_of(club, "Ann"), "guest", guest2="Vi")
    pad = Pad.objects.get()
    write(guest, pad, 0, 900, 400, 100)
    assert results() == []
    client_of(guest).post(url("pad-stop", pad), {"played": 1})
    return pad


def test_a_finished_pad_counts_and_a_correction_counts_it_again(finished, host):
    assert results() == [("Guest", 900, 1), ("Ann", 400, 2), ("Vi", 100, 3)]

    write(host, finished, 0, 900, 1455, 100)

    assert results() == [("Guest", 900, 2), ("Ann", 1455, 1), ("Vi", 100, 3)]
    assert "1,455" in read(host, "club-games", finished.of_club.club, ClubGame.objects.get().season)


def marks(user, route, *args):
    page = parsed(client_of(user).get(url(route, *args)).text)
    return " ".join(text_of(it) for it in page.select("#corrections, .corrected"))


@pytest.fixture
def lost(host, guest, third, outsider):
    """The guest keeps it, and the third has won it. The outsider is a member who did not play."""
    club = club_of(host, guest, third, outsider)
    club.rules = {
        "hand-and-foot": {"name": "To 5,000", "options": {"target_score": 5000, "min_players": 2}}
    }
    club.save()
    players = [place_of(club, it) for it in (guest, third)]
    pad = pads.open_pad(club_id=club.pk, keeper=guest, game="hand-and-foot", players=players)
    write(guest, pad, 0, 1000, 900)
    write(guest, pad, 0, 1000, 2000)
    write(guest, pad, 1, 1000, 3000)
    return pad


def told():
    return sorted(Note.objects.values_list("user__username", flat=True))


def test_a_correction_of_a_finished_game_is_marked_for_all_and_told(lost, guest, outsider, client):
    club, season = lost.of_club.club, ClubGame.objects.get().season
    assert marks(outsider, "pad", lost) == marks(outsider, "club-games", club, season) == ""
    assert told() == []

    write(guest, lost, 1, 4500, 3000)

    assert all(it in marks(outsider, "pad", lost) for it in ("by Guest", "2,000", "5,500"))
    assert marks(outsider, "club-games", club, season)
    followed = text_of(parsed(client.get(lost.follow_path).text).select_one("#corrections"))
    assert "5,500" in followed and "by Guest" not in followed
    assert told() == ["Host", "Third"]


def test_a_plain_member_cannot_take_a_game_out_by_a_rub_or_a_correction(lost, guest):
    before, last = results(), standing(lost).rounds[-1].key

    client_of(guest).post(url("pad-rub-out", lost), {"key": last})
    answer = send(guest, lost, 1, just(1000, 100), replaces=last)

    assert answer["outcome"] == "refused"
    assert (results(), standing(lost).totals, told()) == (before, [2000, 5000], [])
    assert url("pad-rub-out", lost) not in client_of(guest).get(url("pad", lost)).text


def test_only_an_organiser_plays_on_and_the_mark_outlasts_the_new_ending(finished, host, guest):
    club, season = finished.of_club.club, ClubGame.objects.get().season
    client_of(guest).post(url("pad-carry-on", finished))
    assert results()

    client_of(host).post(url("pad-carry-on", finished))
    assert (results(), told()) == ([], ["Guest"])

    client_of(guest).post(url("pad-stop", finished), {"played": 1})
    assert "Host" in marks(guest, "pad", finished)
    assert marks(guest, "club-games", club, season)


def test_the_players_are_told_when_a_finished_games_pad_is_deleted(lost, host):
    client_of(host).post(url("pad-delete", lost))

    assert told() == ["Guest", "Third"]


def test_a_correction_in_a_closed_season_says_that_it_will_not_count(lost, host, guest):
    club, season, before = lost.of_club.club, ClubGame.objects.get().season, results()

    def warned(where):
        page = parsed(client_of(guest).get(url("pad", lost)).text)
        return bool(page.select(f"{where} [data-closed-season]"))

    assert not warned("body")
    seasons.close(club_id=club.pk, user=host, season_id=season.pk, next_name="Spring")
    assert warned("#editor")

    write(guest, lost, 1, 4500, 3000)

    assert warned("#sheet")
    assert (results(), marks(guest, "club-games", club, season)) == (before, "")


@pytest.mark.parametrize("first", ["", "pad-carry-on", "pad-rub-out"])
def test_only_an_organiser_deletes_a_pad_that_has_counted(finished, host, guest, first):
    if first:
        client_of(host).post(url(first, finished), {"key": finished.entries.get().key})
        assert results() == []
    before = results()

    answer = client_of(guest).post(url("pad-delete", finished), follow=True)

    assert "Ask an organiser to delete it" in words(answer)
    assert "Delete this pad" not in words(answer)
    assert (Pad.objects.count(), results()) == (1, before)
    assert "Delete this pad" in read(host, "pad", finished)
    client_of(host).post(url("pad-delete", finished))
    assert (Pad.objects.count(), results()) == (0, [])


def test_a_keeper_deletes_a_pad_that_has_never_counted(host, guest):
    club = club_of(host, guest)
    pad = pads.open_pad(club_id=club.pk, keeper=guest, game="castelino", players=["Ann", "Bo"])
    assert "Delete this pad" in read(guest, "pad", pad)

    client_of(guest).post(url("pad-delete", pad))

    assert not Pad.objects.exists()


def test_ending_a_void_game_again_does_not_make_it_count(finished, host, guest):
    ClubGame.objects.update(void_reason="Misdeal.")

    client_of(host).post(url("pad-carry-on", finished))
    client_of(guest).post(url("pad-stop", finished), {"played": 1})

    assert ClubGame.objects.get().void_reason == "Misdeal."


def test_a_pad_stays_with_the_club_without_a_deleted_name_and_goes_with_it(finished, host, guest):
    own_data.delete(user=guest)

    page = read(host, "pad", finished)
    assert "A former member wins" in page
    assert "Guest" not in page

    own_data.delete(user=host)
    assert not Pad.objects.exists()


def test_each_seat_needs_a_different_member_of_this_club_or_a_guest(host, outsider):
    club = club_of(host, "Ann")
    me, ann, stranger = place_of(club, host), place_of(club, "Ann"), club_of(outsider).members.get()

    assert "Ann is in two seats" in words(start(host, club, me, ann, ann))
    assert "no longer on the roster" in words(start(host, club, me, ann, stranger))
    assert "ann is on the roster" in words(start(host, club, me, "guest", guest1="ann"))
    assert not Pad.objects.exists()


def test_a_past_game_leads_to_its_pad_for_as_long_as_there_is_one(host):
    club = club_of(host, "Ann", "Bo")
    pad = pads.open_pad(club_id=club.pk, keeper=host, game="castelino", players=["Ann", "Bo"])
    season = scored(club, (["Ann"], 9), (["Bo"], 4), game="castelino", pad=pad.pk).season
    seasons.close(club_id=club.pk, user=host, season_id=season.pk, next_name="Spring")
    page = parsed(client_of(host).get(url("club-games", club, season)).text)
    assert page.find("a", string="See the pad")["href"] == url("pad", pad)

    client_of(host).post(url("pad-delete", pad))

    said = read(host, "club-games", club, season)
    assert ("Ann" in said, "the pad" in said) == (True, False)


def upgrade():
    for step in import_module("clubs.migrations.0007_mend_pads").Migration.operations:
        step.code(apps, None)


@pytest.mark.parametrize("closed", [False, True])
def test_an_upgrade_recounts_a_pad_that_ran_past_its_target_in_an_open_season(lost, host, closed):
    club, season, before = lost.of_club.club, ClubGame.objects.get().season, results()
    lost.entries.filter(number=0).update(scores=[5000, 4000])
    if closed:
        seasons.close(club_id=club.pk, user=host, season_id=season.pk, next_name="Spring")

    upgrade()

    assert results() == (before if closed else [("Guest", 5000, 1), ("Third", 4000, 2)])


def test_an_upgrade_takes_a_deleted_accounts_name_off_a_pad(lost, third):
    own_data.delete(user=third)
    lost.players.filter(seat=1).update(name="Third")

    upgrade()

    assert standing(lost).names == ["Guest", "A former member"]


def test_after_a_switch_a_finished_pad_is_corrected_only_with_proof(finished, host, guest):
    tablet, before = switched_to(guest, beside=host), results()
    path, stored = url("pad-round", finished, 0), standing(finished).entry_for(0).key
    correction = just(10, 20, 30) | {"key": "new", "replaces": stored}
    assert send(host, finished, 0, just(40, 50, 60), key="other")["outcome"] == "conflict"

    assert tablet.post(path, correction).json()["outcome"] == "refused"
    tablet.post(url("pad-settle", finished), {"key": "other", "seen": stored, "use": "yes"})
    assert results() == before
    # The round that ended the game may be sent again, if its answer was lost.
    assert tablet.post(path, just(900, 400, 100) | {"key": stored}).json()["outcome"] == "saved"

    prove = parsed(tablet.get(finished.get_absolute_url()).text).find(id="prove")["href"]
    tablet.post(prove, {"oldpassword": PASSWORD})
    assert tablet.post(path, correction).json()["outcome"] == "saved"


def test_a_note_about_a_pad_offers_to_open_it(finished, host, guest):
    write(guest, finished, 0, 10, 20, 30)

    link = parsed(client_of(host).get("/").text).select_one("[id^=notice-] a")

    assert (link.text, link["href"].partition("?")[0]) == ("Open", finished.get_absolute_url())
