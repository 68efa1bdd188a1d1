"""Which lay-downs count, and the facts that a reason gives."""

from dataclasses import replace

import pytest

from games.bots.bot import Knowledge
from games.coach.review import review_round
from games.hand_and_foot.coach import facts, move_names
from games.hand_and_foot.coach.lines import follow
from games.hand_and_foot.rules.sightings import Holding, Sightings
from games.hand_and_foot.rules.state import Side
from games.rules import glossary
from games.rules.glossary import Phrase
from tests.games.coach.blunders import planted
from tests.games.hand_and_foot.rules.positions import BLACK, GAME, RED, new, on, position, view

DRAW = {"type": "draw"}


def discard(card):
    return {"type": "discard", "card": card}


def lay(*plays, kind="lay"):
    return {"type": kind, "plays": [play.as_json() for play in plays]}


def said(table, good, bad, words=None):
    known = Knowledge(view(table), [], ())
    seen = Sightings(list(table.pile), [Holding(len(hand)) for hand in table.hands])
    better, worse = (follow(known, {"seat": 0, **move}) for move in (good, bad))
    told = [
        f"{move_names.name(known.view, better)}:",
        *facts.favouring(known.view, seen, better, worse),
    ]
    return glossary.of(GAME, words or {}).say(Phrase(" ".join(told)))


def test_a_reason_is_in_the_tables_words_and_has_its_numbers():
    table = position("2C 5S 9S JS", books=["KS KH KD KC KS"], red_bonus=700)

    assert said(table, discard("5S"), lay(on("K", "2C")), {"say_books": "clean"}) == (
        "discard the five of spades: "
        "A wild with your five kings makes a dirty book, worth 300, where a clean one is worth 700."
    )


def test_the_melt():
    table = position("AS AH AD 5S 9S JS")

    assert said(table, lay(new("AS AH AD")), discard("5S"), {"say_melt": "meld"}) == (
        "make the meld with three aces: "
        "You had enough for the meld of 50, and nothing can be built until it is made."
    )


def test_going_out_counts_only_the_opponents_cards():
    table = position("9S 5S", foot="", books=[RED, BLACK, "9H 9D 9C"], seats=4, teams=2)
    table = replace(table, feet=((), ("6H",), (), ()))

    assert said(table, lay(on("9", "9S")), discard("5S")) == (
        "lay one nine: That way you go out, and your opponents are left with five cards."
    )


@pytest.mark.parametrize(
    ("rules", "threes"),
    [
        ({}, "two threes, costing 800"),
        ({"red_three_bonus": 100}, "one black three, costing 300"),
        ({"pile_take": 2}, "one three, costing 500"),
    ],
)
def test_only_the_threes_that_would_stay_in_the_hand_count_against_the_pile(rules, threes):
    table = position("5S 9S", books=["KS KH KD"], pile="3S 3H KC", drawn=False, **rules)

    assert said(table, DRAW, lay(on("K"), kind="take_pile")) == (
        f"draw from the stock: With the pile came {threes} if still in your hand at the end."
    )


def test_the_next_players_book_matters_only_if_it_can_take_the_pile():
    def reason(**rules):
        table = position("5S 9S JS", books=["KS KH KD"], pile="4S 6S", **rules)
        nines = position("", books=["9H 9D 9C"]).sides[0]
        return said(
            replace(table, sides=(table.sides[0], nines, Side())), *map(discard, ("5S", "9S"))
        )

    assert reason().endswith("so the nine of spades lets them take three cards from the pile.")
    assert reason(pile_needs_pair=True) == reason(pile_min=4) == "discard the five of spades:"


def test_a_lay_down_that_is_taken_back_is_not_blamed():
    found = planted("spoils_a_red_book")
    moves = found.moves[: found.at + 1]
    seat = moves[-1]["seat"]

    def mistakes(*more):
        deal = {"seats": found.seats, "number": 0, "first": 0, "seed": found.seed, "totals": ()}
        given = {"moves": [*moves, *more], "seat": seat, "own": range(found.at, 999)}
        return review_round(GAME, found.options, **deal, **given).mistakes

    assert mistakes()
    assert not mistakes({"seat": seat, "type": "undo"})
