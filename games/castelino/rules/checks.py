"""What a seat may do, judged from its view. Enforcement, the page and the bots all ask here."""

from collections.abc import Iterator
from itertools import combinations

from games.castelino.rules.options import Options
from games.castelino.rules.state import View, value
from games.rules.cards import Card, Cards, name
from games.rules.game import IllegalMove
from games.rules.moves import check_turn, take_from


def kind(options: Options, card: Card) -> int | str:
    """Cards of one kind pair with each other."""
    return value(card) if options.pair_by_value else card[0]


def partners(options: Options, card: Card, hand: Cards) -> Cards:
    """The other cards of the hand that pair with this one."""
    wanted = kind(options, card)
    return tuple([other for other in hand if other != card and kind(options, other) == wanted])


def must_declare(view: View) -> bool:
    return len(view.hand) == 1 and view.hand[0][0] == "A"


def check_declare(view: View) -> None:
    check_turn(view.turn, view.seat)
    if view.my_owed:
        raise IllegalMove(f"You cannot declare on this turn. {_debt(view.my_owed)}")


def check_throw(view: View, throw: Cards, take: str) -> Cards:
    """Check a throw, and return the cards that stay in the hand."""
    check_turn(view.turn, view.seat)
    if must_declare(view):
        raise IllegalMove("Your only card is an ace, so you must declare.")
    kept = take_from(view.hand, throw)
    _check_match(view.options, throw)
    if view.my_owed and (view.my_owed not in throw or len(throw) < 2):
        raise IllegalMove(_debt(view.my_owed))
    if take == "open" and not partners(view.options, view.open_card, kept):
        raise IllegalMove(
            f"You may take the {name(view.open_card)} only if it pairs with a card that you keep. "
            "Pick up from the stock instead."
        )
    return kept


def why_not_declare(view: View) -> str | None:
    try:
        check_declare(view)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def why_not_throw(view: View, throw: Cards, take: str) -> str | None:
    try:
        check_throw(view, throw, take)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def legal_turns(view: View) -> Iterator[tuple[Cards, str]]:
    """Every throw and pick-up, leaving aside the order within a throw."""
    for size in range(1, view.options.max_throw + 1):
        for throw in combinations(view.hand, size):
            if _all_pair(view.options, throw):
                for take in ("stock", "open"):
                    if why_not_throw(view, throw, take) is None:
                        yield throw, take


def _all_pair(options: Options, throw: Cards) -> bool:
    return len({kind(options, card) for card in throw}) == 1


def _check_match(options: Options, throw: Cards) -> None:
    if not 1 <= len(throw) <= options.max_throw:
        most = "a pair" if options.max_throw == 2 else f"up to {options.max_throw} that match"
        raise IllegalMove(f"Throw one card, or {most}.")
    if not _all_pair(options, throw):
        alike = "value" if options.pair_by_value else "rank"
        raise IllegalMove(f"Those cards do not pair. Throw one card, or cards of the same {alike}.")


def _debt(owed: Card) -> str:
    return f"You took the {name(owed)}, so you must throw it now with a card that it pairs with."
