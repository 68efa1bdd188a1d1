"""Asking a partner before going out, and answering."""

from dataclasses import replace

from games.bots.bot import Decision
from games.hand_and_foot.bots import decisions
from games.hand_and_foot.bots.plan import (
    Plan,
    build_wild_book,
    close_with_wilds,
    extend_books,
    save_spares,
    start_books,
)
from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.books import Plays, closed_count
from games.hand_and_foot.rules.cards import points, total
from games.hand_and_foot.rules.going_out import books_needed
from games.hand_and_foot.rules.scoring import table_score
from games.hand_and_foot.rules.state import Side
from games.hand_and_foot.rules.view import View

NEARLY_OUT = 3  # Cards in the hand.


def given_a_yes(view: View) -> View | None:
    """The turn as it would be after a yes, for a player who may still ask."""
    if view.options.must_ask and advice.can_ask(view):
        return replace(view, answer=True)
    return None


def goes_out(view: View, plays: Plays) -> bool:
    """Whether a legal lay-down in the foot ends the round, at once or with the discard."""
    return bool(plays) and len(checks.check_partial(view, plays).hand) <= 1


def rival_is_nearly_out(view: View) -> bool:
    needed = books_needed(view.options, view.number).items()
    return any(
        held <= NEARLY_OUT
        and not view.foot_sizes[seat]
        and all(closed_count(view.sides[view.side_of(seat)].books, it) >= n for it, n in needed)
        for seat, held in enumerate(view.hand_sizes)
        if seat != view.seat and seat not in view.partners
    )


def answer_by_hand(view: View, *, worth_waiting_for: float) -> Decision:
    if (gain := gain_of_a_turn(view, one_more_turn(view))) >= worth_waiting_for:
        because = f"one more turn is worth {gain} points with the cards that you hold"
        return decisions.answer(view, because, yes=False)
    return decisions.answer(view, "your hand has too little in it to wait for", yes=True)


def one_more_turn(view: View) -> Plan:
    """The plays that would lay as much of this hand as possible in one more turn."""
    plan = Plan(view, keep=0)
    for step in (extend_books, start_books, build_wild_book):
        step(plan)
    for book in plan.open_books():
        close_with_wilds(plan, book)
    save_spares(plan)
    return plan


def gain_of_a_turn(view: View, plan: Plan) -> int:
    """What the side would gain by these plays, and by the hand's worst three going."""
    options = view.options
    shed = sum(total(options, play.cards) for play in plan.plays)
    shed += max((points(options, three) for three in plan.threes), default=0)
    return shed + table_score(options, Side(plan.books)) - table_score(options, Side(view.books))
