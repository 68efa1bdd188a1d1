"""Whose a move and a result are, on plain values."""

import pytest

from games.storage.holders import Holder, Holders, Span

BOT, FIRST, SECOND = Holder("Teapot", is_bot=True), Holder("First", 1), Holder("Second", 2)
SEAT = Holders(BOT, (Span(FIRST, 0, 4), Span(SECOND, 6, None)))


def test_the_bot_holds_a_seat_between_people():
    assert [SEAT.at(move) for move in (0, 3, 4, 5, 6, 99)] == [FIRST] * 2 + [BOT] * 2 + [SECOND] * 2


@pytest.mark.parametrize(
    ("moves", "owner"),
    [
        ([0, 2, 6], FIRST),
        ([0, 2, 6, 8], SECOND),
        ([0, 4, 5, 6], BOT),
        ([0, 4], BOT),
        ([], SECOND),
    ],
)
def test_a_result_goes_to_whoever_made_most_moves_and_on_a_tie_to_the_later(moves, owner):
    assert SEAT.credited(moves) == owner


def test_two_spells_in_one_seat_add_up():
    seat = Holders(BOT, (Span(FIRST, 0, 2), Span(SECOND, 2, 5), Span(FIRST, 5, None)))

    assert seat.credited(range(7)) == FIRST
