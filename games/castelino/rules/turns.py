"""Making a move, and what everyone sees of it."""

from dataclasses import replace

from games.castelino.rules import checks
from games.castelino.rules.state import State, View, view
from games.rules import moves
from games.rules.cards import Cards, in_order
from games.rules.game import Json
from games.rules.shuffle import shuffled

MOST_REBUILDS = 10


def clean_move(raw: object) -> Json:
    given = moves.read_object(raw, "A move")
    move: Json = {
        "seat": moves.read_seat(given),
        "type": moves.read_choice(given, "type", ("turn", "declare")),
    }
    if move["type"] == "turn":
        move["throw"] = list(moves.read_cards(given.get("throw")))
        move["take"] = moves.read_choice(given, "take", ("stock", "open"))
    return move


def apply(state: State, move: object) -> State:
    seat = moves.read_seat(move)
    moves.check_turn(state.turn, seat)
    clean = clean_move(move)
    if clean["type"] == "declare":
        checks.check_declare(view(state, seat))
        return replace(state, turn=None, declarer=seat)
    return _throw_and_pick_up(state, seat, tuple(clean["throw"]), clean["take"])


def event(before: View, move: Json, after: View) -> Json:
    """The public event for a move. Keys beyond the move's own are left out when empty."""
    take = move.get("take")
    seen = {
        "taken": take == "open" and before.open_card,
        "covered": take == "stock" and before.open_card,
        "rebuilt": after.rebuilds > before.rebuilds,
        "over": after.turn is None,
    }
    return move | {key: value for key, value in seen.items() if value}


def _throw_and_pick_up(state: State, seat: int, throw: Cards, take: str) -> State:
    kept = checks.check_throw(view(state, seat), throw, take)
    stock, rebuilds = state.stock, state.rebuilds
    if take == "open":
        picked, discards = state.discards[-1], state.discards[:-1] + throw
    else:
        discards = state.discards + throw
        if not stock:
            rebuilds += 1
            stock, discards = shuffled(discards[:-1], state.seed, rebuilds), discards[-1:]
        picked, stock = stock[0], stock[1:]
    return replace(
        state,
        turn=None if rebuilds == MOST_REBUILDS else (seat + 1) % len(state.hands),
        hands=moves.with_item(state.hands, seat, in_order((*kept, picked))),
        owed=moves.with_item(state.owed, seat, picked if take == "open" else None),
        stock=stock,
        discards=discards,
        rebuilds=rebuilds,
    )
