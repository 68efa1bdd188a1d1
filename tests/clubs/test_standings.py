"""Standings and ratings, against a count made here."""

import csv
import io
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from clubs import standings
from clubs.models import Club, Measure, Rating, Source
from clubs.presenters import member_page, season_page
from clubs.services import merges, results, seasons, stored_ratings
from core.errors import Refused
from tests.games.views.pages import client_of, read, url, words
from tests.support.clubs import club_of, place_of, scored
from tests.support.markup import parsed, text_of

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
BOTS = ["Teapot", "Kettle"]
GAMES = {"hand-and-foot": max, "castelino": min}


@st.composite
def tallies(draw):
    games = draw(st.lists(st.integers(1, 4), max_size=8))
    scores = st.integers(-3, 3)
    return [
        standings.Totals(n, played, draw(st.integers(0, played)), draw(scores), draw(scores))
        for n, played in enumerate(games)
    ]


@settings(derandomize=True, deadline=None)
@given(tallies(), st.sampled_from(Measure.values), st.integers(1, 4), st.booleans())
def test_a_place_is_one_more_than_the_number_who_did_better(its, measure, least, lowest_wins):
    def merit(it):
        sign = -1 if lowest_wins else 1
        return {
            "wins": it.wins,
            "games": it.games,
            "share": Fraction(it.wins, it.games),
            "average": sign * Fraction(it.total, it.games),
            "best": sign * it.best,
        }[measure]

    ranked = standings.rank(its, measure=measure, least_games=least, lowest_wins=lowest_wins)

    merits = [merit(it) for it in its if it.games >= least]
    assert sorted(it.tally.member_id for it in ranked) == list(range(len(its)))
    for it in ranked:
        if it.tally.games < least:
            assert it.place is None
        else:
            assert it.place == 1 + sum(other > merit(it.tally) for other in merits)
            assert it.is_shared == (merits.count(merit(it.tally)) > 1)
    places = [it.place or 99 for it in ranked]
    assert places == sorted(places)


@st.composite
def sides(draw):
    players, size = draw(st.permutations(NAMES + BOTS)), draw(st.integers(1, 2))
    return [
        (players[n * size : (n + 1) * size], draw(st.integers(-2, 2)) * 100)
        for n in range(draw(st.integers(2, 3)))
    ]


PADS = st.integers(1, 6)
HAPPENINGS = st.lists(
    st.tuples(st.just("record"), PADS, sides())
    | st.tuples(st.just("record"), PADS, sides())
    | st.tuples(st.sampled_from(["void", "count", "withdraw"]), PADS, st.none()),
    min_size=4,
    max_size=12,
)


def game_of(pad):
    return "castelino" if pad % 3 == 0 else "hand-and-foot"


def counted_by_hand(games, best):
    found = {}
    for its in games:
        for players, total in its:
            for name in set(players) & set(NAMES):
                found.setdefault(name, []).append((total, total == best(it for _, it in its)))
    return {
        name: (len(its), sum(won for _, won in its), sum(t for t, _ in its), best(its)[0])
        for name, its in found.items()
    }


def rated_by_hand(games, best):
    model, found = BradleyTerryFull(), {}
    for its in games:
        size = len(its[0][0])
        its = [([it for it in players if it in NAMES], total) for players, total in its]
        its = [(players, -total if best is max else total) for players, total in its if players]
        if len(its) > 1:
            teams = [[found.get(it) or model.rating(name=it) for it in on] for on, _ in its]
            for team in teams:
                team += [model.rating(team[0].mu, team[0].sigma) for _ in range(size - len(team))]
            for team in model.rate(teams, ranks=[rank for _, rank in its]):
                found |= {it.name: it for it in team if it.name}
    return {name: pytest.approx((it.mu, it.sigma)) for name, it in found.items()}


@settings(
    derandomize=True,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(HAPPENINGS)
def test_after_any_corrections_the_standings_and_ratings_equal_a_fresh_count(host, happenings):
    with transaction.atomic():
        club, began = club_of(host, *NAMES), timezone.now()
        rows, pads, void = {}, {}, set()  # Void here is any game that does not count.
        for what, pad, its in happenings:
            if what == "record":
                at = began + timedelta(hours=pad)
                rows[pad] = scored(club, *its, game=game_of(pad), pad=pad, played_at=at)
                if pad not in pads and sum(bool(set(on) & set(NAMES)) for on, _ in its) < 2:
                    void.add(pad)
                pads[pad] = its
            elif what == "withdraw":
                results.withdraw(club_id=club.pk, source=Source.PAD, source_id=pad)
                pads.pop(pad, None)
                void.discard(pad)
            elif pad in pads:
                reason = "A misdeal." if what == "void" else ""
                results.void(club_id=club.pk, user=host, game_id=rows[pad].pk, reason=reason)
                (void.add if reason else void.discard)(pad)
            if pad % 2:
                stored_ratings.catch_up(Club.objects.get())
        stored_ratings.catch_up(Club.objects.get())

        boards = {it.game.key: it.lines for it in season_page.boards(club.seasons.get())}
        for key, best in GAMES.items():
            games = [pads[pad] for pad in sorted(pads.keys() - void) if game_of(pad) == key]
            shown = {it.name: it.standing.tally for it in boards.get(key, [])}
            assert {
                name: (it.games, it.wins, it.total, it.best) for name, it in shown.items()
            } == counted_by_hand(games, best)
            stored = {it.member.name: (it.mu, it.sigma) for it in Rating.objects.filter(game=key)}
            assert stored == rated_by_hand(games, best)
        transaction.set_rollback(True)


@pytest.fixture
def club(host, guest):
    club = club_of(host, guest, "Ann", "=1+1", "Zoë")
    club.seasons.update(tie_breaks=[])
    scored(club, ([host, "Ann"], 3000), ([guest, "=1+1"], -150))
    scored(club, ([host, "Ann"], 1005), ([guest, "Zoë"], 1005))
    scored(club, ([host, guest], 500), (["Ann", "Teapot"], 100))
    return club


def table_of(user, season):
    page = parsed(client_of(user).get(season.get_absolute_url()).text)
    rows = page.select("#standings tbody tr")
    return [[text_of(cell) for cell in row.select("td, th")] for row in rows]


def test_the_organiser_picks_the_measure_and_the_least_games(club, host, guest):
    season = club.seasons.get()
    assert [row[:2] for row in table_of(guest, season)] == [
        *(["1", "Host"], ["2=", "Ann"], ["2=", "Guest"], ["4", "Zoë"], ["5", "=1+1"])
    ]

    terms = {"name": " Spring ", "measure": "average", "least_games": "2"}
    client_of(host).post(url("club-season-settings", club, season), terms)

    assert table_of(guest, season) == [
        ["1", "Host", "3", "3", "100", "1,501.7", "3,000"],
        ["2", "Ann", "3", "2", "66.7", "1,368.3", "3,000"],
        ["3", "Guest", "3", "2", "66.7", "451.7", "1,005"],
        ["With fewer than 2 games"],
        ["", "Zoë", "1", "1", "100", "1,005.0", "1,005"],
        ["", "=1+1", "1", "0", "0", "−150.0", "−150"],
    ]
    leader = parsed(client_of(guest).get(club.get_absolute_url()).text).select_one("#leaders li")
    assert text_of(leader) == "1 Host average 1,501.7"


def test_the_download_keeps_names_as_text_and_scores_as_numbers(club, guest):
    file = client_of(guest).get(url("club-season-csv", club, club.seasons.get(), "hand-and-foot"))

    assert file.content.startswith(b"\xef\xbb\xbfPlace,Name,")
    assert file["Content-Disposition"].startswith("attachment;")
    assert list(csv.reader(io.StringIO(file.content.decode("utf-8-sig"))))[-2:] == [
        ["4", "Zoë", "1", "1", "100.0", "1005.0", "1005"],
        ["5", "'=1+1", "1", "0", "0.0", "-150.0", "-150"],
    ]


def test_a_void_game_shows_its_reason_and_a_correction_leaves_it_void(club, host, guest):
    game, season = scored(club, (["Zoë"], 9000), (["Ann"], 0), pad=7), club.seasons.get()
    client = client_of(host)
    assert "Give a reason" in words(client.post(url("club-void", club, game), {"reason": " "}))

    client.post(url("club-void", club, game), {"reason": "Only a lesson."})
    scored(club, (["Zoë"], 9500), (["Ann"], 0), pad=7)

    assert "Does not count: Only a lesson." in read(guest, "club-games", club, season)
    assert "9,500" not in read(guest, "club-standings", club)
    client.post(url("club-count-again", club, game))
    assert "9,500" in read(guest, "club-standings", club)


def test_a_correction_is_rated_as_soon_as_it_is_committed(host, django_capture_on_commit_callbacks):
    club = club_of(host, "Ann")
    scored(club, ([host], 900), (["Ann"], 400), pad=1)

    with django_capture_on_commit_callbacks(execute=True):
        scored(club, ([host], 900), (["Ann"], 1400), pad=1)

    assert [it.member.name for it in Rating.objects.order_by("-mu")] == ["Ann", "Host"]


def test_ratings_from_before_a_later_change_are_not_stored(host):
    club = club_of(host, "Ann")
    for total in (400, 1400):
        scored(club, ([host], 900), (["Ann"], total), pad=1)
    earlier = Club.objects.get()
    scored(club, ([host], 900), (["Ann"], 300), pad=1)

    stored_ratings.catch_up(earlier)

    assert Club.objects.get().rated_version == 0


def test_a_member_has_a_chart_a_rating_and_a_best_partner(club, host, guest):
    [record] = member_page.records(place_of(club, host))

    assert (record.partner.name, record.partner.wins, record.partner.games) == ("Ann", 2, 2)
    assert [it.total for it in record.points] == [3000, 1005, 500]
    assert record.rating > 1000
    page = parsed(client_of(guest).get(url("club-member", club, place_of(club, host))).text)
    assert len(page.select(".chart circle")) == 3
    assert f"{record.rating:,}" in page.text


def test_closing_a_season_crowns_it_once_and_keeps_it(club, host, guest):
    game = scored(club, (["Ann"], 900), ([host], 0), pad=7)
    season, client = club.seasons.get(), client_of(host)
    kept = table_of(guest, season)
    assert "This crowns Ann and Host" in read(host, "club-season-close", club, season)

    for _ in range(2):
        client.post(url("club-season-close", club, season), {"next_name": "Autumn"})
    scored(club, (["Ann"], 0), ([host], 900), pad=7)
    results.withdraw(club_id=club.pk, source=Source.PAD, source_id=7)
    with pytest.raises(Refused, match="closed"):
        results.void(club_id=club.pk, user=host, game_id=game.pk, reason="Too late.")
    scored(club, (["Zoë"], 900), ([guest], 0))

    assert table_of(guest, season) == kept
    assert [it.total for it in game.results.order_by("pk")] == [900, 0]
    assert "Champions at Hand and Foot Ann and Host" in read(guest, "club-season", club, season)
    autumn = club.seasons.exclude(pk=season.pk).get()
    assert [row[1] for row in table_of(guest, autumn)] == ["Zoë", "Guest"]


def test_a_season_with_no_games_is_not_closed(host):
    club = club_of(host)

    with pytest.raises(Refused, match="nothing to close"):
        seasons.close(club_id=club.pk, user=host, season_id=club.seasons.get().pk, next_name="2")


def test_a_champion_who_is_merged_keeps_the_crown(host):
    club = club_of(host, "Annie", "Ann")
    scored(club, (["Annie"], 900), ([host], 0))
    seasons.close(club_id=club.pk, user=host, season_id=club.seasons.get().pk, next_name="2")

    ann, annie = place_of(club, "Ann"), place_of(club, "Annie")
    merges.merge(club_id=club.pk, user=host, kept_id=ann.pk, dropped_id=annie.pk)

    [(_, champions)] = season_page.roll_of_honour(club)[1][1]
    assert champions == ["Ann"]
