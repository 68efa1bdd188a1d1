import re

import pytest
from django.template.loader import render_to_string

from games.rules.registry import GAMES
from tests.games.views.browsing import client_of, read, url, without_tokens, words
from tests.support.tables import waiting_room

EACH_RULE = [(game, rule) for game in GAMES.values() for rule in game.rules]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_are_open_to_all_with_pictures(client, db, game):
    page = client.get(url("rules", game.key))

    assert f"How to play {game.name}" in words(page)
    assert page.text.count("<figure") >= 6
    for rule in game.rules:
        assert rule.label in words(page)


def test_an_unknown_game_is_not_found(client, db):
    assert client.get(url("rules", "chess")).status_code == 404


@pytest.mark.parametrize(("game", "rule"), EACH_RULE, ids=[rule.key for _, rule in EACH_RULE])
def test_every_house_rule_changes_the_text_of_the_rules(game, rule):
    def text(**options):
        context = {"game": game, "options": game.load_options(options)}
        return render_to_string(f"games/rules/{game.key}.html", context)

    needed = {"wild_books": True} if rule.key in ("wild_bonus", "wild_needed") else {}
    usual = game.dump_options(game.load_options({}))[rule.key]
    if rule.kind == "number":
        other = next(value for value in rule.allowed if value != usual)
    else:
        other = not usual if rule.kind == "flag" else [10, 20, 30, 40]

    assert text(**needed, **{rule.key: other}) != text(**needed)


def test_opened_from_a_table_the_rules_have_its_numbers(host):
    options = {"melts": [30, 60], "red_bonus": 100, "black_three": 900, "closed_cards_score": False}
    table = waiting_room(host, game="hand-and-foot", size=3, options=options)

    page = read(host, "rules", "hand-and-foot", table=table.pk)

    for said in ("your table's own rules", "After 2 rounds", "Round 2: 60", "usually 500"):
        assert said in page
    assert "This round −795" in page
    assert "This round 275" in read(host, "rules", "hand-and-foot")


def test_a_private_tables_rules_are_no_more_an_outsiders_than_a_missing_ones(
    host, outsider, client
):
    table = waiting_room(host, size=2, options={"penalty": 173})

    for visitor in (client_of(outsider), client):
        pages = {
            re.sub(r"\?next=[^\"]*", "", without_tokens(page))
            for asked in (table.pk, 999_999, "junk", 10**30)
            for page in [visitor.get(url("rules", "castelino"), {"table": asked})]
        }
        (page,) = pages
        assert "173" not in page
        assert "You are not at that table" in page


def test_a_table_of_the_other_game_is_ignored(host):
    table = waiting_room(host, size=2)

    assert "your table's own" not in read(host, "rules", "hand-and-foot", table=table.pk)
