"""The showdown."""

from collections.abc import Sequence

from games.castelino.rules.options import Options
from games.castelino.rules.state import State, revealed, total
from games.rules.counter import Line
from games.rules.game import Details, Result


class Showdown(Details):
    """`ending` is "declared", "caught" or "stock", and `seat` is the declarer."""

    caught_by: list[int]  # Seats.
    totals: list[int]  # By seat: what its hand made.


def catches(options: Options, declared: int, other: int) -> bool:
    return other < declared or (options.tie_catches and other == declared)


def result(state: State) -> Result:
    assert state.turn is None, "The round is not over."
    totals = [total(hand) for hand in state.hands]
    catchers = _catchers(state.options, state.declarer, totals)
    lines = showdown(state.options, state.declarer, totals)
    details: Showdown = {
        "ending": "stock" if state.declarer is None else "caught" if catchers else "declared",
        "seat": state.declarer,
        "caught_by": catchers,
        "hands": list(revealed(state)),
        "totals": totals,
        "lines": [[{"label": label, "points": points}] for label, points in lines],
    }
    return Result(tuple(points for _, points in lines), details)


def round_winners(result: Result) -> list[int]:
    """Only a declarer who is not caught wins, though others may score nothing too."""
    declarer = result.details["seat"]
    return [] if declarer is None or result.details["ending"] == "caught" else [declarer]


def showdown(options: Options, declarer: int | None, totals: Sequence[int]) -> list[Line]:
    """Each seat's score and the reason for it, from the hands' totals."""
    catchers = _catchers(options, declarer, totals)

    def line(seat: int) -> Line:
        if seat == declarer:
            return ("Declared and was caught", options.penalty) if catchers else ("Declared", 0)
        if catchers and not options.others_score_when_caught:
            return "The declarer was caught", 0
        if catchers and totals[seat] == min(totals[catcher] for catcher in catchers):
            return "The lowest hand", 0
        return "Cards in the hand", totals[seat]

    return [line(seat) for seat in range(len(totals))]


def _catchers(options: Options, declarer: int | None, totals: Sequence[int]) -> list[int]:
    if declarer is None:
        return []
    return [
        seat
        for seat, held in enumerate(totals)
        if seat != declarer and catches(options, totals[declarer], held)
    ]
