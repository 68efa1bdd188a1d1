from copy import deepcopy

from games.catalogue import GAMES
from games.rules import glossary
from games.rules.game import IllegalMove
from games.rules.glossary import USUAL, Phrase, sentences

GAME = GAMES["hand-and-foot"]
THEIRS = glossary.of(GAME, {"say_melt": "meld", "say_books": "clean"})


def test_a_word_is_the_tables_own_and_keeps_its_capital():
    assert [THEIRS[it] for it in ("melt", "Black", "foot")] == ["meld", "Dirty", "foot"]
    assert USUAL["melt"] == "melt"


def test_a_phrase_reads_in_the_usual_words_until_it_is_said_in_others():
    phrase = Phrase("$Red books, ${melt}s and a red three")

    assert phrase == "Red books, melts and a red three"
    for said in (phrase, deepcopy(phrase), IllegalMove(phrase)):
        assert THEIRS.say(said) == "Clean books, melds and a red three"


def test_a_phrase_survives_being_raised_and_joined_to_plain_text():
    refusal = str(IllegalMove(Phrase("No $melt yet.")))

    assert THEIRS.say(sentences("It costs $melt.", refusal)) == "It costs $melt. No meld yet."


def test_finished_text_is_left_alone():
    assert THEIRS.say("Red, who says melt, owes $5") == "Red, who says melt, owes $5"


def test_only_an_unusual_choice_that_the_game_offers_is_kept():
    words = {"say_melt": "meld", "say_books": "red", "say_foot": "paw"}

    assert glossary.tidy(GAME, words) == {"say_melt": "meld"}
    assert glossary.of(GAMES["castelino"], words) == USUAL
    assert len({glossary.of(GAME, {}), USUAL, THEIRS}) == 2
