import json

import pytest

from accounts.services import names
from games.models import Round, RoundSecret
from games.rules import records, shuffle
from games.services import moderator_actions
from games.storage import store
from tests.games.views.pages import client_of, read, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, play_round, state_after, waiting_room


@pytest.fixture
def table(host, guest):
    """In its second round."""
    table = in_play(host, guest)
    play_round(table)
    return table


def seed(table, number):
    return RoundSecret.objects.get(round__table=table, round__number=number).seed


def test_the_score_sheet_has_a_column_a_side_running_totals_and_a_chart(table, host):
    play_round(table)
    snapshot = store.load(table.pk)

    page = client_of(host).get(url("table-scores", table))

    assert len(parsed(page.text).select("th[scope=col]")) == 2
    last = list(zip(snapshot.finished[1].scores, snapshot.totals, ["", ""], strict=True))
    assert page.context["rounds"][1]["cells"] == last
    assert f"Host has {snapshot.totals[0]}. Guest has {snapshot.totals[1]}." in words(page)
    assert snapshot.finished[0].details["lines"][0][0]["label"] in words(page)


def test_partners_share_a_column_of_an_empty_sheet(host, guest, third):
    table = in_play(host, guest, third, "easy", game="hand-and-foot", options={"teams": 2})

    page = read(host, "table-scores", table)

    assert "Host and ThirdGuest and Teapot" in page
    assert "The first scores go here" in page


def test_a_finished_round_is_stepped_through_with_every_hand_face_up(table, host):
    played, client = table.rounds.first(), client_of(host)
    last = played.moves.count()

    for asked, at in (("", 0), ("junk", 0), (1, 1), (last, last), (last + 9, last)):
        page = client.get(url("round-review", table, 0), {"move": asked})

        held = {card for hand in state_after(played, at).hands for card in hand}
        assert held <= {card["data-card"] for card in parsed(page.text).select("[data-card]")}
        assert f"Move {at} of {last}" in words(page)
        assert ("This round" in words(page)) == (at == last)


def test_a_round_that_is_not_finished_cannot_be_reviewed_even_once_the_table_is_closed(table, host):
    moderator_actions.close(table_id=table.pk, reason="Spam.")

    for number in (1, 2, 10**30):
        assert client_of(host).get(url("round-review", table, number)).status_code == 404
    for number in (2, 10**30):
        assert client_of(host).get(url("round-shuffle", table, number)).status_code == 404


def test_the_live_rounds_commitment_is_shown_and_its_seed_is_not(table, host):
    client, secret = client_of(host), seed(table, 1)

    assert url("round-shuffle", table, 1) in client.get(url("table-scores", table)).text
    assert shuffle.commitment(secret) in read(host, "round-shuffle", table, 1)
    for name, *rest in (("round-shuffle", 1), ("round-shuffle", 0), ("table-record",)):
        assert secret not in client.get(url(name, table, *rest)).text


def test_an_honest_shuffle_checks_out(table, host):
    page = read(host, "round-shuffle", table, 0)

    assert "The shuffle checks out" in page
    assert seed(table, 0) in page
    assert "What it does not prove" in page


@pytest.mark.parametrize("commitment_too", [False, True])
def test_a_swapped_seed_is_caught_even_with_a_commitment_to_match(table, host, commitment_too):
    played, other = table.rounds.first(), "ab" * 32
    RoundSecret.objects.filter(round=played).update(seed=other)
    if commitment_too:
        Round.objects.filter(pk=played.pk).update(commitment=shuffle.commitment(other))

    page = read(host, "round-shuffle", table, 0)

    assert "does not check out" in page
    assert "Not the round that was played" in page
    assert ("Not the same as the commitment" in page) != commitment_too


def test_the_record_replays_to_the_final_score_under_a_name_that_nobody_typed(host, guest):
    names.rename(user=host, name="Бабушка O'Neil")
    table = in_play(host, guest, options={"rounds": 2})
    play_game(table)

    download = client_of(guest).get(url("table-record", table))

    disposition = f'attachment; filename="castelino-table-{table.pk}.json"'
    assert download["Content-Disposition"] == disposition
    assert json.loads(download.content)["seats"] == ["Бабушка O'Neil", "Guest"]
    outcome = records.replay(records.read(download.content))
    assert outcome.finished
    assert tuple(outcome.totals) == store.load(table.pk).totals


def test_a_table_that_never_started_has_no_record(host):
    assert client_of(host).get(url("table-record", waiting_room(host, size=2))).status_code == 404
