"""Sheets that families and clubs have published go through the questions in a few taps.

Each is what the opening of a published page states, as far as the options can say it.
"""

import pytest

from games.forms.answers import as_posted
from tests.games.views.interview_answers import Form, changes

MOST_TAPS = 15  # A typed number counts as one, for its box.
CLUB_WORDS = {"say_melt": "meld", "say_books": "clean"}
FOUR_DECKS = {"teams": 2, "extra_decks": 0}
FROM_60 = {"melts": [60, 90, 120, 150]}
PAIR = {"pile_needs_pair": True}

SHEETS = {
    "docslib.org": {
        **CLUB_WORDS,
        **FOUR_DECKS,
        **PAIR,
        "pile_take": 1,
        "wilds_may_equal": False,
        "final_discard": False,
    },
    "drwingnut.info": {
        **CLUB_WORDS,
        **FOUR_DECKS,
        **FROM_60,
        "black_needed": 2,
        "sevens_bonus": 1000,
    },
    "formsbirds.com": {
        **CLUB_WORDS,
        **FROM_60,
        **PAIR,
        "cut_bonus": 100,
        "red_three_bonus": 100,
        "pile_take": 5,
        "pile_needs_melt": True,
        "red_needed": 3,
        "black_needed": 3,
        "out_bonus": 100,
    },
    "twrtimes.com": {
        "say_melt": "meld",
        **FOUR_DECKS,
        **PAIR,
        "cut_bonus": 100,
        "pile_take": 3,
        "pair_may_be_wild": True,
        "wild_freezes": True,
        "wilds_may_equal": False,
        "nine_points": 5,
        "black_three": 5,
    },
    "notes.camronwalker.com": {
        "cut_bonus": 100,
        "target_score": 10000,
        "melts": [95],
        "final_discard": False,
        "out_by_laying": True,
    },
    "klassa.com": {**FOUR_DECKS, "melts": [60, 60, 60, 60], "nine_points": 5, "black_three": 5},
    "pachunka.com": {
        **CLUB_WORDS,
        **FOUR_DECKS,
        "cut_bonus": 200,
        "wilds_may_equal": False,
        "red_needed": 2,
        "black_needed": 3,
        "black_bonus": 200,
        "out_bonus": 200,
        "eight_points": 10,
        "black_three": 0,
        "red_three": 300,
    },
    "rversofidaho.org": {
        "say_melt": "meld",
        "teams": 2,
        "cut_bonus": 100,
        "wild_freezes": True,
        "save_cards": False,
        "out_bonus": 100,
    },
    "handnfoot.donezen.com": {**CLUB_WORDS, **PAIR, "teams": 2, "pile_take": 7},
    "members.shaw.ca": {
        "say_melt": "meld",
        **PAIR,
        "teams": 2,
        "stack_size": 13,
        "start_pile": True,
        "start_pile_natural": True,
        "pile_take": 7,
        "wild_books": True,
    },
}


def taps_for(form, sheet):
    """Down the page, each field that must change with its new value. No hidden one is touched."""
    for key in [it["id"].removeprefix("ask-") for it in form.page.select(".question")]:
        if key in sheet:
            assert form.asks(key)
            value = sheet[key]
            cells = enumerate(value, 1) if isinstance(value, list) else ()
            for name, typed in [
                (key, as_posted(value)),
                *((f"{key}-{n}", str(it)) for n, it in cells),
            ]:
                if form.fields[name] != typed:
                    yield name, typed


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_a_published_sheet_takes_a_few_taps_in_one_pass_down_the_page(host, sheet):
    form, taps = Form(host), 0

    for name, typed in taps_for(form, sheet):
        form.type(name, typed)
        taps += 1

    table = form.open_table()
    assert changes(table) | table.words == sheet
    assert taps <= MOST_TAPS
