"""A game's past names whoever played it, whatever has become of their seat."""

import logging

import pytest

from accounts.services import own_data
from games.models import GameResult, Move, RoundSecret
from games.presenters import career
from games.selectors import history
from games.services import absence, rematches, seating
from games.storage import store
from tests.games.views.pages import client_of, read, url
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, play_move, play_round, seeded

pytestmark = pytest.mark.django_db(transaction=True)


def play_first_round_and_leave(leaver, stayer, newcomer=None):
    """The leaver's round is the longer, so the seat's result is theirs."""
    table = in_play(leaver, stayer, options={"rounds": 2})
    with seeded(5):
        play_round(table)
    seating.leave(table_id=table.pk, user=leaver)
    if newcomer:
        seating.join(table_id=table.pk, user=newcomer)
    play_move(table, {"type": "declare"})
    play_game(table)
    return table


def test_a_round_keeps_the_name_of_someone_who_has_left(host, guest, third):
    table = play_first_round_and_leave(host, guest, third)

    record = history.record(table)
    review = read(guest, "round-review", table, 0, move=999)

    assert [done.names for done in store.load(table.pk).finished] == [
        ("Host", "Guest"),
        ("Third", "Guest"),
    ]
    assert "Host" in review
    assert "Third" not in review
    assert "by Third" in read(guest, "table-scores", table)
    assert record["seats"] == ["Host", "Guest"]
    assert [it.get("seats") for it in record["rounds"]] == [None, ["Third", "Guest"]]


def test_the_result_goes_to_whoever_held_the_seat_for_most_of_its_moves(host, guest, third):
    table = play_first_round_and_leave(host, guest, third)

    rows = GameResult.objects.filter(table=table).values_list("user", "credited", "left")

    assert set(rows) == {(host.pk, True, True), (third.pk, False, False), (guest.pk, True, False)}
    assert "Left early" in read(host, "profile", host)
    assert [career.careers(it, it)[1].played for it in (host, third)] == [1, 0]
    assert "Joined late" in read(third, "profile", third)
    assert "against Host" in read(guest, "profile", guest)


def test_someone_who_left_opens_the_score_sheet_from_their_history(host, guest, third):
    table = play_first_round_and_leave(host, guest, third)
    leaver, sheet = client_of(host), url("table-scores", table)

    assert parsed(leaver.get(url("profile", host)).text).find("a", href=sheet)
    page = parsed(leaver.get(sheet).text).main

    assert "Final total" in page.text
    assert {leaver.get(link["href"]).status_code for link in page("a")} == {200}
    for route, *args in (["round-review", 1], ["table-record"], ["table-chat"]):
        assert leaver.get(url(route, table, *args)).status_code == 404


def test_a_stand_ins_moves_count_for_the_person(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    absence.hand_to_bot(table_id=table.pk, user=host)

    play_game(table)

    assert store.load(table.pk).result_names == ("Host", "Guest")


def test_a_win_stays_in_the_tally_when_its_winner_has_gone(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    winner = table.results.get(won=True).user
    loser = guest if winner == host else host
    rematch = rematches.rematch(table_id=table.pk, user=loser)

    seating.leave(table_id=rematch.pk, user=winner)

    tally = client_of(loser).get(url("table", rematch)).context["tally"]
    assert tally.wins == [(winner.name, 1), (loser.name, 0)]


def test_a_deleted_winner_is_a_former_player_and_never_a_bot(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    winner = table.results.get(won=True).user
    loser = guest if winner == host else host

    own_data.delete(user=winner)

    assert "A former player won" in read(loser, "home")
    for page in (
        read(loser, "table-scores", table),
        read(loser, "round-review", table, 0, move=99),
    ):
        assert "A former player" in page
        assert "Teapot" not in page
    assert "A former player" in history.record(table)["seats"]


def test_a_team_game_tells_the_partner_from_the_opponents(host, guest, third, outsider):
    options = {"teams": 2, "melts": [50]}
    table = in_play(host, guest, third, outsider, game="hand-and-foot", options=options)
    play_game(table)

    page = read(host, "profile", host)

    assert "with Third, against Guest and Outsider" in page
    assert career.careers(host, host)[0].best_round == store.load(table.pk).totals[0]


def test_where_the_lowest_wins_a_profile_counts_rounds_won(host, guest):
    play_game(in_play(host, guest, options={"rounds": 2}))

    page = read(host, "profile", host)

    assert "Rounds won" in page
    assert "Best round" not in page


def test_a_round_with_a_move_that_is_now_refused_steps_as_far_as_it_can(host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    refused = {"seat": 0, "type": "turn", "throw": [], "take": "stock"}
    Move.objects.filter(round__table=table, number=2).update(data=refused)

    page = read(host, "round-review", table, 0, move=999)

    assert "Move 2 of 2" in page
    assert "Its result stands as it was scored" in page
    assert "declared" in page
    for route, *args in (["round-shuffle", 0], ["table-record"], ["table-scores"], ["table"]):
        assert client_of(host).get(url(route, table, *args)).status_code == 200


def test_a_state_that_does_not_load_is_logged_and_replayed(host, guest, caplog):
    table = in_play(host, guest)
    play_move(table)
    before = store.read(table.pk).state
    RoundSecret.objects.update(state="{}")

    with caplog.at_level(logging.ERROR):
        assert store.read(table.pk).state == before

    assert f"Table {table.pk}'s state did not load" in caplog.text
