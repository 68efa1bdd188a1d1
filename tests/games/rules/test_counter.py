"""A round that is counted for a score pad scores as it does at a table."""

from random import Random

import pytest

from games.catalogue import GAMES
from games.hand_and_foot.rules.choices import PRESETS
from games.rules import glossary
from games.rules.counter import Counted, Sitting
from tests.games.rules.random_play import random_rules
from tests.support.card_counts import by_eye, played_round
from tests.third_game.rules import HighCard

HAND_AND_FOOT, CASTELINO = GAMES["hand-and-foot"], GAMES["castelino"]
EVERY_PRESET = [(HAND_AND_FOOT, it) for it in PRESETS] + [
    (CASTELINO, it) for it in CASTELINO.presets
]


def assert_agree(game, options, seats, rng):
    sides = game.sides(options, seats)
    number, totals = rng.randrange(game.rounds(options)), [rng.randrange(9000) for _ in sides]
    state = played_round(game, options, seats=seats, number=number, totals=totals, rng=rng)
    counter, sitting = game.counter, Sitting(options, sides, number, totals)
    result = game.result(state)

    for way in counter.ways(sitting):
        counted = by_eye(game, state, way)
        lines = counter.lines(sitting, counted)
        assert tuple(sum(points for _, points in it) for it in lines) == result.scores, way.key
        assert list(counter.doubts(sitting, counted)) == [], way.key
        if way.key in ("cards", "hands"):
            told = [
                [(it["label"], it["points"]) for it in side] for side in result.details["lines"]
            ]
            assert lines == told


@pytest.mark.parametrize(("game", "preset"), EVERY_PRESET, ids=[it.key for _, it in EVERY_PRESET])
def test_pad_and_table_agree_under_every_preset(game, preset):
    rng, options = Random(preset.key), game.load_options(dict(preset.options))
    for seats in (4, 4, 6):
        assert_agree(game, options, seats, rng)


@pytest.mark.parametrize("game", [HAND_AND_FOOT, CASTELINO], ids=lambda it: it.key)
def test_pad_and_table_agree_under_random_house_rules(game):
    for seed in range(20):
        rng = Random(seed)
        assert_agree(game, *random_rules(game, rng), rng)


def sitting_of(game=HAND_AND_FOOT, *, seats=3, number=0, totals=None, words=None, **rules):
    options = game.load_options(rules)
    sides = game.sides(options, seats)
    return Sitting(options, sides, number, totals, glossary.of(game, words or {}))


def doubts(first, *, way="points", ended_by=None, **rules):
    """The other sides each hold one black three."""
    sitting = sitting_of(totals=[0, 0, 0], **rules)
    counter = HAND_AND_FOOT.counter
    boxes = next(it for it in counter.ways(sitting) if it.key == way).boxes
    usual = {box.key: int(box.key == "black_left") for box in boxes}
    counted = Counted(way, ended_by, [usual | first, usual, usual])
    return [(it.side, it.text) for it in counter.doubts(sitting, counted)]


OUT = {"red": 1, "black": 1, "laid": 200, "black_left": 0}


@pytest.mark.parametrize(
    ("entered", "more", "side", "words"),
    [
        (OUT | {"black": 0}, {"ended_by": 0}, 0, "takes 1 red book and 1 black book"),
        (OUT, {"ended_by": 0, "number": 1, "red_needed": [1, 2]}, 0, "takes 2 red books"),
        (OUT | {"left": 10}, {"ended_by": 0}, 0, "no cards left"),
        (OUT, {}, 0, "only after going out"),
        ({"laid": 123}, {}, 0, "go in 5s"),
        ({"left": 7}, {}, 0, "go in 5s"),
        ({"laid": 85}, {"number": 1, "words": {"say_melt": "meld"}}, 0, "the meld was 90"),
        ({"red": 2, "black": 1, "laid": 115}, {}, 0, "at least 120"),
        ({"sevens": 1}, {"sevens_bonus": 1000}, 0, "also one of the red books"),
        ({"red_left": 9}, {}, None, "9 red threes in all, and the decks have only 8"),
        ({"black_left": 7}, {}, None, "9 black threes"),
        ({"black": 25, "laid": 1500}, {}, None, "25 wilds"),
        ({"red": 29, "laid": 1500}, {}, None, "203 cards in books"),
        ({"laid": 9000}, {}, None, "9,000 points"),
        ({"laid_50": 5, "left_50": 4}, {"way": "cards"}, None, "9 jokers"),
        ({"score": 1234}, {"way": "score"}, 0, "go in 5s"),
        ({"score": 900_000}, {"way": "score"}, 0, "could not make"),
    ],
)
def test_an_impossible_entry_is_doubted(entered, more, side, words):
    [(doubted, text)] = doubts(entered, **more)

    assert doubted == side
    assert words in text


@pytest.mark.parametrize(
    ("hands", "sides"),
    [([0, 5], [0]), ([3, 51], [1]), ([1] * 5, [None]), ([50] * 4, [None]), ([1, 50, 50, 50], [])],
)
def test_hands_that_one_deck_cannot_make_are_doubted(hands, sides):
    counted = Counted("hands", 0, [{"hand": it} for it in hands])

    found = CASTELINO.counter.doubts(sitting_of(CASTELINO, seats=len(hands)), counted)

    assert [it.side for it in found] == sides


def reminders(**details):
    found = HAND_AND_FOOT.counter.reminders(sitting_of(**details))
    return {it.label: list(it.values) for it in found}


def test_the_reminders_follow_the_round_in_the_tables_words():
    words = {"say_melt": "meld", "say_books": "clean"}

    assert reminders(number=2, draw=[2, 3, 4], black_needed=[1, 2], words=words) == {
        "Meld": ["120"],
        "Draw": ["4"],
        "To go out": ["1 clean book and 2 dirty books"],
    }


def test_a_melt_that_goes_by_the_score_is_given_for_each_side():
    rules = {"melts": [50, 90, 120], "melt_steps": [3000, 6000], "target_score": 10000}

    assert reminders(totals=[2995, 3000, 7000], **rules)["Melt"] == ["50", "90", "120"]
    assert reminders(**rules)["Melt"] == ["50; 90 from 3,000; 120 from 6,000"]


@pytest.mark.parametrize(
    ("eights", "nines", "tens", "fives"),
    [
        (5, 10, "Nines to kings", "Fours to eights"),
        (10, 10, "Eights to kings", "Fours to sevens"),
        (5, 5, "Tens to kings", "Fours to nines"),
        (10, 5, "Eights, and tens to kings", "Fours to sevens, and nines"),
    ],
)
def test_the_boxes_name_the_cards_of_each_value(eights, nines, tens, fives):
    way = HAND_AND_FOOT.counter.ways(sitting_of(eight_points=eights, nine_points=nines))[1]
    labels = {box.key: box.label for box in way.boxes}

    assert (labels["laid_10"], labels["left_5"]) == (tens, fives)


def test_a_game_with_no_counter_of_its_own_takes_typed_scores():
    counter, sitting = HighCard().counter, Sitting(None, [[0], [1]])
    [way] = counter.ways(sitting)

    lines = counter.lines(sitting, Counted(way.key, None, [{"score": 3}, {"score": -2}]))

    assert lines == [[("Score", 3)], [("Score", -2)]]
