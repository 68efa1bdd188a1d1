from itertools import combinations
from random import Random

import pytest

from games.hand_and_foot.rules import advice, checks, pile
from games.hand_and_foot.rules.books import TARGETS, Play
from games.rules.game import IllegalMove
from tests.games.hand_and_foot.rules.positions import BLACK, RED, books, position, take, view

BOOKS = [
    RED,
    BLACK,
    "5S 5S 2S",
    "5S 5S 2S 2S",
    "KS KS KS KS KS KS",
    "AS AS AS AS 2S 2S",
    "XX XX XX",
]


def can_be_taken_by_brute_force(seen):
    """Try every play of every part of the hand, in every order."""
    tried, waiting = set(), [((), seen.hand)]
    while waiting:
        plays, hand = waiting.pop()
        parts = {part for size in range(len(hand) + 1) for part in combinations(hand, size)}
        for play in (Play(to, rank, it) for it in parts for rank in "5KAW" for to in TARGETS):
            longer = (*plays, play)
            try:
                staged = checks.check_partial(seen, longer, taking=True)
            except IllegalMove:
                continue
            if advice.why_not_lay(seen, longer, taking=True) is None:
                return True
            shape = frozenset((it.rank, len(it.cards), it.wilds) for it in staged.books)
            if (shape, staged.hand) not in tried:
                tried.add((shape, staged.hand))
                waiting.append((longer, staged.hand))
    return False


def club_options(rng):
    chances = {"wild_blocks": 0.1, "pair_may_be_wild": 0.5, "wild_freezes": 0.2}
    chances |= {"save_cards": 0.5, "second_books": 0.6, "wilds_on_black": 0.5}
    options = {key: rng.random() < chance for key, chance in chances.items()}
    if rng.random() < 0.3:
        options |= {"out_by_laying": True, "final_discard": False}
    if rng.random() < 0.2:
        options |= {"seats": 4, "teams": 2, "partner_foot_needed": False}
        options["ask_partner"] = rng.random() < 0.5
    return options


def random_position(rng, **club):
    kinds = rng.choice([["5S", "KS", "AS", "2S", "XX"], ["5S", "5S", "2S"], ["KS", "2S", "XX"]])
    wild_books = rng.random() < 0.3
    choices = BOOKS if wild_books else BOOKS[:-1]
    laid = {book[0] + str(len(book) > 18): book for book in rng.sample(choices, rng.choice([0, 4]))}
    return position(
        " ".join(rng.choices(kinds, k=rng.randint(1, 4) if laid else rng.randint(3, 10))),
        foot="" if laid and rng.random() < 0.8 else "4C",
        books=laid.values(),
        pile=" ".join(rng.choices(kinds, k=rng.randint(1, 2))),
        drawn=False,
        melts=[rng.randrange(30, 220, 5)],
        wild_books=wild_books,
        max_wilds=rng.randint(1, 3),
        wilds_may_equal=rng.random() < 0.5,
        pile_needs_pair=rng.random() < 0.2,
        red_needed=rng.randint(0, 1),
        **{"final_discard": rng.random() < 0.5} | club,
    )


@pytest.mark.parametrize("club", [False, True])
def test_the_search_agrees_with_brute_force_and_its_plays_work(club):
    rng = Random(1)
    answers = []
    for _ in range(400):
        table = random_position(rng, **club_options(rng) if club else {})
        found = pile.taking(view(table))

        assert bool(found.plays) == can_be_taken_by_brute_force(view(table)), table
        assert bool(found.plays) != bool(found.why_not)
        assert not found.plays or take(table, *found.plays).pile == ()
        answers.append(bool(found.plays))
    assert 100 < sum(answers) < 300


def test_a_melt_that_needs_two_books_of_one_rank_is_found():
    table = position("5S 5S 5S 5S 5S XX XX XX XX XX", pile="5H", drawn=False, melts=[280])

    assert len(books(take(table, *pile.taking(view(table)).plays))) == 2


def test_a_taking_that_works_only_by_going_out_is_found():
    table = position(
        "9S 9H KC",
        foot="",
        books=[RED, "4S 4H 4D 4C 4S 4H"],
        pile="9D",
        drawn=False,
        black_needed=0,
        final_discard=False,
    )
    closing = position(
        "9S 9H 2S",
        foot="",
        books=[RED, "4S 4H 4D 4C 4S 4H"],
        pile="9D",
        drawn=False,
        final_discard=False,
    )

    assert take(table, *pile.taking(view(table)).plays).turn == 0
    assert take(closing, *pile.taking(view(closing)).plays).went_out == 0


def test_a_hand_of_a_hundred_cards_is_searched():
    hand = " ".join([f"{rank}S" for rank in "3456789TJQ"] * 8 + ["2S"] * 20)
    table = position(hand, pile="KS", drawn=False, melts=[300], wild_books=True)

    assert "two kings, or one and a wild" in pile.taking(view(table)).why_not
    table = position(f"{hand} KH", pile="KS", drawn=False, melts=[300], wild_books=True)
    assert take(table, *pile.taking(view(table)).plays).pile == ()


def test_a_melt_out_of_reach_says_how_far():
    found = pile.taking(view(position("5S 5H 6S 6H 6D", pile="5D", drawn=False)))

    assert "lay 30 at most. The melt this round is 50." in found.why_not
