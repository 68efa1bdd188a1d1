"""A game that the product has never heard of, through the pages that a player uses."""

import json

import pytest
from django.test import Client

from games.models import Status, Table
from games.storage import store
from tests.games.views.pages import client_of, fields_of, read, tap, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, seeded, tend

SETUP = "/tables/new/?game=high-card"


def page(user, name, *args):
    return parsed(client_of(user).get(url(name, *args)).text)


def show_the_first_card(user, table):
    shown = page(user, "table", table)
    card = shown.select_one("#hand [data-card]")["data-card"]
    message = {
        "type": "move",
        "id": 1,
        "version": int(shown.select_one("#table")["data-version"]),
        "move": {"type": "show", "card": card},
    }
    reply = client_of(user).post(url("table-move", table), message, "application/json")
    assert reply.json()["type"] == "done"


def test_it_is_offered_to_visitors_and_to_players(host):
    for home in (parsed(Client().get("/").text), page(host, "home")):
        assert "Show your best card." in home.select_one("main").text
        assert home.select_one("footer a[href='/rules/high-card/']").text == "High Card rules"
        assert "High Card" in home.select_one("meta[name=description]")["content"]
    assert "an ace is low" in read(host, "rules", "high-card")


def test_the_form_tucks_away_the_rules_that_are_not_in_plain_view(host):
    form = parsed(client_of(host).get(SETUP).text)

    assert not form.select_one("[name=deals]").find_parent("details")
    assert form.select_one("[name=aces_high]").find_parent("details")


def test_the_form_refuses_in_the_games_own_words(host):
    client = client_of(host)

    answer = client.post(SETUP, fields_of(client.get(SETUP), "setup") | {"size": 5})

    assert "High Card is for 2 to 4 players." in words(answer)


def test_it_is_set_up_dealt_played_and_scored(host):
    client = client_of(host)
    client.post(SETUP, fields_of(client.get(SETUP), "setup") | {"deals": 2, "aces_high": "on"})
    table = Table.objects.get()
    tap(host, "room-act", table, "add-bot", level="strong")
    with seeded(1):
        tap(host, "room-act", table, "start")
        assert "Round 1 of 2 Highest wins" in read(host, "table", table)
        while (snapshot := store.load(table.pk)).status == Status.PLAYING:
            if snapshot.turn == 0:
                show_the_first_card(host, table)
            else:
                tend(table)

    for number, done in enumerate(snapshot.finished):
        result = page(host, "table", table).select_one("#result")
        assert "Everyone showed a card" in result.text
        laid = [card["data-card"] for card in result.select(".laid [data-card]")]
        assert laid == done.details["shown"]
        heights = ["23456789TJQKA".index(card[0]) for card in laid]
        assert done.scores == tuple(int(it == max(heights)) for it in heights)
        tap(host, "table-dismiss", table, round=number)
    standings = page(host, "table", table).select("#result tbody tr")
    assert {row.th.text.strip(): int(row.select("td")[-1].text) for row in standings} == {
        player.name: total for player, total in zip(snapshot.players, snapshot.totals, strict=True)
    }
    assert len(snapshot.finished) == 2
    assert "an ace is high" in read(host, "rules", "high-card", table=table.pk)


def test_a_finished_game_has_its_score_sheet_review_record_and_place_in_a_profile(host, guest):
    table = in_play(host, guest, game="high-card")
    play_game(table)

    assert "Everyone showed a card" in read(host, "table-scores", table)
    assert "Host showed the" in read(host, "round-review", table, 0, move=1)
    assert "High Card" in read(guest, "profile", host)
    record = client_of(host).get(url("table-record", table)).text
    assert json.loads(record)["game"] == "high-card"


@pytest.mark.parametrize("name", ["table", "round-review", "round-shuffle"])
def test_a_page_with_its_cards_loads_its_stylesheet_and_no_other_games(host, guest, name):
    table = in_play(host, guest, game="high-card")
    play_game(table)

    shown = page(host, name, table, *([] if name == "table" else [0]))

    styles = " ".join(link["href"] for link in shown.select("link[rel=stylesheet]"))
    assert "high-card/table.css" in styles
    assert "castelino" not in styles
    assert "hand-and-foot" not in styles


def test_with_no_coach_its_review_still_leads_to_a_practice_and_back(host):
    table, client = in_play(host, "easy", game="high-card"), client_of(host)
    play_game(table)

    review = page(host, "round-review", table, 0)
    practice = client.post(url("round-practice", table, 0), {"move": 0}, follow=True)

    assert [it["id"] for it in review.select(".jumps")] == ["jumps-turns"]
    assert "coach" not in review.text + read(host, "table", table) + words(practice)
    assert "Back to the review" in words(practice)
    assert client.get(url("round-coach", table, 0)).status_code == 404
