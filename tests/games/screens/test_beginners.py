"""The points and the meanings that a beginner is shown are those of their own table."""

import pytest

from games.catalogue import GAMES
from games.rules import glossary
from games.screens import table as screens
from games.screens.screen import screen_of
from games.storage import store
from tests.games.views.pages import client_of, words
from tests.support.tables import in_play

PRESETS = [(game, preset) for game in GAMES.values() for preset in game.presets]


def points(key, **options):
    return screen_of(key).card_points(GAMES[key].load_options(options))


def meanings(key, said=None, **options):
    screen = screen_of(key, glossary.of(GAMES[key], said or {}))
    return {it.term: it.text for it in screen.meanings(GAMES[key].load_options(options))}


def test_points_follow_the_house_rules():
    cards = ("8S", "9S", "AS", "2S", "XX", "3S", "3H")
    usual = points("hand-and-foot")
    club = points("hand-and-foot", eight_points=10, black_three=5, red_three_bonus=100)

    assert [usual[it] for it in cards] == [5, 10, 20, 20, 50, -300, -500]
    assert [club[it] for it in cards] == [10, 10, 20, 20, 50, -5, 100]
    assert [points("castelino")[it] for it in ("AS", "7D", "QH")] == [1, 7, 10]


def test_meanings_are_in_the_tables_words_and_by_its_rules():
    said = {"say_melt": "meld", "say_books": "clean"}
    found = meanings("hand-and-foot", said, melts=[60], jokers=0, max_wilds=2, red_bonus=1000)

    assert not {"melt", "red book", "black book"} & found.keys()
    assert "must add up to: 60." in found["meld"]
    assert "It earns 1,000." in found["clean book"]
    assert found["wild"].startswith("Twos stand in")
    assert "at most two wilds" in found["wild"]
    assert "1 clean book and 1 dirty book" in found["go out"]
    assert "Only cards of one rank pair." in meanings("castelino", pair_by_value=False)["pair"]
    assert "or equal, you are caught" in meanings("castelino", tie_catches=True)["caught"]


@pytest.mark.parametrize(("game", "preset"), PRESETS, ids=[it.key for _, it in PRESETS])
def test_each_meaning_quotes_the_line_of_the_sheet_that_is_about_it(game, preset):
    about = {
        "book": ("three or more", "Seven cards close it"),
        "wild": ("holds at most",),
        "stock": ("draw" if game.key == "hand-and-foot" else "pick up",),
        "pile": ("Play the top card",),
        "foot": ("pick up your foot",),
        "go out": ("Go out by", "You need"),
        "throw": ("Throw one card",),
        "open card": ("only if it pairs",),
        "declare": ("you may declare", "you are caught"),
    }
    found = meanings(game.key, preset.words, **preset.options)

    assert len(about.keys() & found.keys()) >= 4
    assert all(part in found[term] for term in about.keys() & found.keys() for part in about[term])


def test_they_come_with_the_page_and_never_with_a_move(host):
    table = in_play(host, "easy", "easy", game="hand-and-foot", options={"eight_points": 10})

    page = client_of(host).get(table.get_absolute_url())

    assert "8S:10 " in page.text
    assert "Your second hand" in words(page)
    assert "lesson." not in page.text
    assert "second hand" not in screens.whole(store.load(table.pk), host.pk, [])
