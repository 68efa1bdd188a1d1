import re

import pytest
from django.template.loader import render_to_string

from games.catalogue import GAMES
from games.rules import house_rules
from games.rules.glossary import USUAL
from tests.games.views.pages import client_of, read, url, without_tokens, words
from tests.support.markup import parsed, text_of
from tests.support.tables import waiting_room

NEEDS = {
    "wild_bonus": {"wild_books": True},
    "wild_needed": {"wild_books": True},
    "ask_partner": {"teams": 2},
    "partner_foot_needed": {"teams": 2},
    "melt_steps": {"target_score": 5000},
    "start_pile_natural": {"start_pile": True},
    "pair_may_be_wild": {"pile_needs_pair": True},
    "out_by_laying": {"final_discard": False},
}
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
def test_every_house_rule_changes_the_text_of_the_rules_and_of_the_sheet(game, rule):
    def texts(**options):
        options = game.load_options(NEEDS.get(rule.key, {}) | options)
        context = {"game": game, "options": options, "glossary": USUAL}
        page = render_to_string(f"{game.key}/how_to_play.html", context)
        return text_of(page), house_rules.sheet(game, options, USUAL)

    usual = game.dump_options(game.load_options({}))[rule.key]
    if rule.kind == "number":
        other = next(value for value in rule.allowed if value != usual)
    elif rule.kind == "flag":
        other = not usual
    else:
        other = [10, 20, 30]
    values = [usual, other, *([[usual, other]] if rule.by_round else [])]

    pages, sheets = zip(*(texts(**{rule.key: value}) for value in values), strict=True)

    assert len(set(pages)) == len({repr(it) for it in sheets}) == len(values)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"target_score": 10000}, "leaves anyone with 10,000 or more", "After 4 rounds"),
        ({"draw": [2, 3]}, "Cards drawn 2 3 3 3", "Draw 2 cards"),
        ({"draw": [3, 3, 4], "melts": [50, 90]}, "Draw 3 cards", "Cards drawn 3"),
        ({"pile_take": [7, 0]}, "Taken from the pile 7 All All All", "the whole of the rest"),
        ({"red_needed": [0, 2]}, "The round's number of red", "(0, 2)"),
        ({"target_score": 5000, "melts": [50, 90]}, "Round 1 2 on Melt 50 90", "Round 2:"),
        ({"jokers": 0}, "with no jokers", "Twos and jokers are wild. Threes"),
        ({"wild_freezes": True}, "a three or a wild on top blocks", "goes for a wild as well"),
        ({"save_cards": False, "wilds_on_black": True}, "never holds more", "You can save"),
        ({"ask_partner": True}, "You go out", "Partner, may I go out?"),
        ({"out_by_laying": True, "final_discard": False}, "by laying the last", "by discarding"),
    ],
)
def test_the_club_options_are_said_truly(host, options, said, unsaid):
    table = waiting_room(host, game="hand-and-foot", size=3, options=options)

    page = client_of(host).get(url("rules", "hand-and-foot"), {"table": table.pk})

    text = " ".join(parsed(page.text).select_one("article > .wilds").get_text(" ").split())
    assert said in text
    assert unsaid not in text


def test_a_tables_own_words_are_on_every_page_about_its_rules(host):
    options = {"melts": [30, 60], "red_bonus": 600, "black_needed": [1, 2], "sevens_bonus": 100}
    options |= {"wilds_on_black": True, "wild_books": True, "target_score": 5000, "teams": 2}
    theirs = {"say_melt": "meld", "say_books": "clean"}
    table = waiting_room(host, game="hand-and-foot", size=4, options=options, words=theirs)

    pages = [read(host, name, "hand-and-foot", table=table.pk) for name in ("rules", "rule-sheet")]
    form = parsed(client_of(host).get(url("table-setup", table)).text)
    pages += [read(host, "table", table), text_of(form.select_one("#about-3").parent)]

    for page in pages:
        page = page.replace("The melt The meld", "").replace("Red and black Clean", "")
        assert re.findall(r"(?i)\bmelt\w*|\b(?:red|black)\b(?! three)", page) == []
        assert "meld" in page.lower()
        assert "dirty" in page.lower()


def test_a_preset_has_a_page_and_a_sheet_of_its_own(client, db):
    for name in ("rules", "rule-sheet"):
        page = words(client.get(url(name, "hand-and-foot"), {"preset": "to-10000"}))

        assert "From 3,000" in page
        assert "meld" in page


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
