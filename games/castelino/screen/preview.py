"""What the stock, the open card and declaring would do with a selection."""

from games.castelino.rules import checks
from games.castelino.rules.state import View
from games.rules.cards import Cards, name
from games.rules.game import IllegalMove, Json
from games.rules.moves import check_turn, take_from
from games.screens.choices import Choice, Preview, Question, Tap, attempt

TARGETS = {"stock": "stock", "open": "pile"}


def preview(view: View, choice: Choice) -> Preview:
    throw = choice.selected
    take_from(view.hand, throw)
    actions = {target: attempt(_turn, view, throw, take) for take, target in TARGETS.items()}
    return Preview(
        targets=actions | {"declare": attempt(_declare, view)},
        say=_say(view, throw, actions),
        suggested=_forced(view) if view.turn == view.seat else (),
    )


def show(view: View, move: Json) -> tuple[Choice, str]:
    if move["type"] == "declare":
        return Choice(), "declare"
    return Choice(tuple(move["throw"])), TARGETS[move["take"]]


def _turn(view: View, throw: Cards, take: str) -> Tap:
    check_turn(view.turn, view.seat)
    if not throw and not checks.must_declare(view):
        raise IllegalMove("First tap the cards that you want to throw.")
    checks.check_throw(view, throw, take)
    # Cards dragged to the open card may only be meant as a throw.
    taking = Question(f"Throw, and pick up the {name(view.open_card)}?", "Pick it up")
    return Tap(
        move={"type": "turn", "throw": list(throw), "take": take},
        lit=True,
        takes_cards=True,
        gives_cards=True,
        if_dragged=taking if take == "open" else None,
    )


def _declare(view: View) -> Tap:
    checks.check_declare(view)
    if checks.must_declare(view):
        return Tap(move={"type": "declare"}, lit=True)
    catching = "the same or less" if view.options.tie_catches else "less"
    question = (
        f"Declare with {view.total}? "
        f"If anyone holds {catching}, you are caught and add {view.options.penalty}."
    )
    return Tap(move={"type": "declare"}, question=Question(question, "Declare"))


def _forced(view: View) -> Cards:
    if view.my_owed:
        return (view.my_owed, *checks.partners(view.options, view.my_owed, view.hand)[:1])
    return view.hand if checks.must_declare(view) else ()


def _say(view: View, throw: Cards, actions: dict[str, Tap]) -> str:
    if not throw or view.turn != view.seat or checks.must_declare(view):
        return ""
    if actions["stock"].refused:
        return actions["stock"].refused
    owed = "You took the open card, so you owe this pair. " if view.my_owed else ""
    choice = f", or the {name(view.open_card)}," if actions["pile"].lit else ""
    showing = f" The {name(throw[-1])} goes on top." if len(throw) > 1 and not owed else ""
    return f"{owed}Tap the stock{choice} to throw and pick up.{showing}"
