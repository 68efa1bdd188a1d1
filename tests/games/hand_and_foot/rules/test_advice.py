import pytest

from games.hand_and_foot.rules import advice, checks, going_out
from tests.games.hand_and_foot.rules.positions import BLACK, GAME, RED, lay, new, on, position, view
from tests.games.rules.helpers import cards

FOURS = "4S 4H 4D"


def places(plays):
    return [(play.to, play.rank) for play in plays]


def told(table, kind, **keys):
    move = {"seat": 0, "type": kind, **keys}
    return GAME.event(GAME.view(table, None), move, GAME.view(GAME.apply(table, move), None))


def test_a_natural_is_offered_the_open_and_the_closed_book_of_its_rank():
    seen = view(position("KC 5S", books=[RED, "KS KH KD"]))

    assert places(advice.targets(seen, ("KC",))) == [("open", "K"), ("closed", "K")]


def test_wilds_are_offered_every_book_with_room():
    seen = view(position("2S 2H XX", books=[RED, FOURS, "9S 9H 2D"], wild_books=True))

    assert places(advice.targets(seen, ("XX",))) == [("open", "4"), ("open", "9")]
    assert places(advice.targets(seen, cards("2S 2H XX"))) == [("open", "4"), ("new", "W")]


def test_staged_books_are_targets_and_staged_cards_are_gone():
    seen, staged = view(position("5S 5H 5D 2S")), (new("5S 5H 5D"),)

    assert places(advice.targets(seen, ("2S",), staged)) == [("open", "5")]
    assert advice.targets(seen, ("5S",), staged) == ()


def test_staging_counts_points_without_yet_judging_the_melt():
    seen, staged = view(position("5S 5H 9S", pile="5D", drawn=False)), (new("5S 5H"),)

    assert checks.check_partial(seen, staged, taking=True).points == 15
    assert "melt this round is 50" in advice.why_not_lay(seen, staged, taking=True)


def test_the_top_of_the_pile_has_targets_with_no_card_selected():
    seen = view(position("5S", books=[FOURS], pile="4C", drawn=False))

    assert advice.targets(seen, (), taking=True) == (on("4"),)


@pytest.mark.parametrize(
    ("selected", "reason"),
    [("9S 9H", "at least three"), ("3S", "never laid"), ("9S 5S 9H", "five"), ("2S", "room")],
)
def test_cards_that_can_go_nowhere_are_told_why(selected, reason):
    seen = view(position("9S 9H 3S 5S 2S", books=[RED]))

    assert reason in advice.why_no_target(seen, cards(selected))


def test_a_card_is_playable_if_it_could_be_laid_now():
    seen = view(position("4C KC 9S 9H 9D 5S 5H 2S 3S", books=[RED, FOURS]))

    assert {card[0] for card in seen.hand if advice.is_playable(seen, card)} == set("4K92")


def test_a_card_that_must_be_kept_is_not_playable():
    assert not advice.is_playable(view(position("4C 5S", foot="", books=[FOURS])), "4C")


def test_undo_is_offered_only_when_it_would_work():
    table = position("4C 5S", books=[FOURS])

    assert not advice.can_undo(view(table))
    assert advice.can_undo(view(lay(table, on("4", "4C"))))


def test_the_checklist_says_when_a_partners_foot_is_what_is_missing():
    seen = view(position("5S", foot="", books=[RED, BLACK], seats=4, teams=2))

    assert [(it.what, it.seat) for it in going_out.checklist(seen) if not it.met] == [
        ("partner", 2)
    ]


def test_an_event_tells_what_taking_the_pile_did():
    table = position(
        "9H", books=["9S 9H 9D 9S 9H"], pile="3H 5S 9C", drawn=False, red_three_bonus=1
    )
    plays = [on("9", "9H").as_json()]

    assert told(table, "take_pile", plays=plays) == {
        "seat": 0,
        "type": "take_pile",
        "plays": plays,
        "top": "9C",
        "under": 2,
        "closed": [{"rank": "9", "colour": "red"}],
        "red_threes": ["3H"],
    }


def test_an_event_tells_of_the_foot_the_rebuilt_stock_and_going_out():
    assert told(position("5S", books=[FOURS]), "discard", card="5S")["foot"]
    assert told(position("5S", stock="", pile="4S 5S 6S", drawn=False), "draw")["rebuilt"]
    assert told(position("5S", foot="", books=[RED, BLACK]), "discard", card="5S")["out"]
