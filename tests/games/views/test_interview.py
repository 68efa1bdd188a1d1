"""The questions about the rules."""

from random import Random

import pytest

from games.catalogue import GAMES
from games.models import SavedRules, Table
from games.rules import house_rules
from games.rules.glossary import USUAL
from games.services import saved_rules
from tests.games.rules.random_play import random_rules
from tests.games.views.interview_answers import Form, changes
from tests.support.markup import parsed

HAND_AND_FOOT = GAMES["hand-and-foot"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_is_asked_about_once(game):
    usual = game.dump_options(game.load_options({}))

    sections = house_rules.interview(game, usual, 4, USUAL)

    asked = [it.key for section in sections for it in section.questions]
    assert sorted(asked) == sorted(it.key for it in game.rules if not it.in_plain_view)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_choosing_a_preset_gives_just_that_preset(host, game):
    form = Form(host, game.key)
    for preset in reversed(game.presets):
        form.type("preset", preset.key)

        table = form.open_table()

        assert (changes(table), table.words) == (preset.options, preset.words)
        assert form.page.select_one("#changes").has_attr("hidden")


def test_any_saved_set_comes_through_the_questions_playing_the_same(host):
    rng = Random(0)
    for _ in range(12):
        options, seats = random_rules(HAND_AND_FOOT, rng)
        kept = HAND_AND_FOOT.dump_options(options)
        saved = saved_rules.save(user=host, game="hand-and-foot", name="Ours", options=kept)
        form = Form(host, rules=f"saved-{saved.pk}")

        form.type("size", seats)

        played = HAND_AND_FOOT.load_options(form.open_table().options)
        assert HAND_AND_FOOT.sheet(played, USUAL) == HAND_AND_FOOT.sheet(options, USUAL)


def test_an_answer_rewrites_the_sheet_and_stores_nothing(host):
    form = Form(host)

    form.type("save_as", "Tuesdays")
    form.tap("say_books", "Clean and dirty")
    form.tap("red_needed", "2")

    assert "Tuesdays" in form.says("#sheet-beside")
    assert "You need 2 clean books and 1 dirty book" in form.says("#sheet-beside")
    assert "How many clean books" in form.says("#ask-red_needed")
    assert form.says("#changes") == "2 changed"
    assert not Table.objects.exists()
    assert not SavedRules.objects.exists()


def test_decks_are_counted_for_the_seats_which_follow_the_teams_until_they_are_chosen(host):
    form = Form(host)

    form.tap("teams", "3 teams")
    assert "How many decks for 6 players?" in form.says("#ask-extra_decks")
    form.tap("extra_decks", "5 one fewer")
    assert changes(form.open_table()) == {"teams": 3, "extra_decks": -1}

    form.type("size", 6)
    form.tap("teams", "4 teams")
    assert "6 players cannot make 4 equal teams" in form.says("#problem")


def test_only_what_applies_is_asked_and_an_answer_that_no_longer_does_is_dropped(host):
    form = Form(host)
    assert not form.asks("wild_needed")

    form.tap("wild_books", "Yes")
    form.tap("wild_needed", "1")
    form.tap("wild_books", "No")

    assert not form.asks("wild_needed")
    assert changes(form.open_table()) == {}


def test_the_grids_follow_the_number_of_rounds_and_keep_what_was_typed(host):
    form = Form(host)
    form.tap("draw", "3")
    form.tap("draw", "By round")
    form.type("draw-4", "5")

    form.tap("melts", "2")
    assert form.cells("draw") == {"Round 1": "3", "Round 2": "3"}
    assert changes(form.open_table()) == {"melts": [50, 90], "draw": 3}

    form.tap("melts", "5")
    form.type("melts-5", " 200 ")
    wanted = {"melts": [50, 90, 120, 150, 200], "draw": [3, 3, 3, 5, 3]}
    assert changes(form.open_table()) == wanted

    form.tap("melts", "1")
    assert changes(form.open_table()) == {"melts": [50], "draw": 3}


def test_the_melt_can_go_by_the_score(host):
    form = Form(host)
    form.type("target_score", "10,000")
    form.tap("melt_steps", "By score")
    form.tap("melts", "3")
    assert form.cells("melt_steps") == {"90 from": "3000", "120 from": "6000"}

    form.type("melt_steps-2", "2 500")
    assert "must be above the one before" in form.says("#problem")
    form.type("melt_steps-1", "1500")
    wanted = {"target_score": 10000, "melts": [50, 90, 120], "melt_steps": [1500, 2500]}
    assert changes(form.open_table()) == wanted

    form.tap("target_score", "No")
    assert changes(form.open_table()) == {"melts": [50, 90, 120]}


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("melts-2", "ninety", "Each box needs a whole number from 0 to 300"),
        ("melts-2", "", "Each box needs a whole number from 0 to 300"),
        ("target_score", "500", "from 1000 to 50000. Or leave it empty"),
        ("red_three", "-500", "Type a whole number from 0 to 1000"),
        ("jokers", "cells:2", "Type a whole number from 0 to 4"),
    ],
)
def test_a_slip_is_pointed_out_where_it_is_and_loses_nothing(host, name, typed, advice):
    form = Form(host)
    form.tap("wild_books", "Yes")

    form.type(name, typed)

    assert advice in form.says(f"#ask-{name.split('-')[0]}")
    assert form.fields["wild_books"] == "on"
    if not typed.startswith("cells"):
        assert form.fields[name] == typed


def test_an_answer_that_overtakes_a_change_of_preset_is_added_to_it(host):
    form = Form(host)
    sent = form.fields | {"preset": "rising-rounds", "jokers": "4", "changed": "jokers"}

    form.page = parsed(form.client.post(form.path, sent).text)

    table = form.open_table()
    preset = next(it for it in HAND_AND_FOOT.presets if it.key == "rising-rounds")
    assert (changes(table), table.words) == ({**preset.options, "jokers": 4}, preset.words)


def test_a_preset_leaves_the_rules_in_plain_view_alone(host):
    form = Form(host, "castelino")
    form.type("rounds", "9")

    form.type("preset", "strict-pairs")

    assert "Play 9 rounds" in form.says("#sheet-beside")
    assert form.open_table().options["max_throw"] == 4
