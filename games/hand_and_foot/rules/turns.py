"""Making a move."""

from dataclasses import replace

from games.hand_and_foot.rules import checks
from games.hand_and_foot.rules.books import Books, Plays, take_back
from games.hand_and_foot.rules.cards import RED_THREES
from games.hand_and_foot.rules.moves import TYPES, read_plays
from games.hand_and_foot.rules.state import Side, State
from games.hand_and_foot.rules.view import view
from games.rules.cards import Card, Cards, in_order, without
from games.rules.moves import read_card, read_choice, read_flag, read_object, read_seat, with_item
from games.rules.shuffle import shuffled


def apply(state: State, move: object) -> State:
    given = read_object(move, "A move")
    seat = read_seat(given)
    checks.check_acting(state.turn, state.asker, seat)
    match read_choice(given, "type", TYPES):
        case "draw":
            return _draw(state, seat)
        case "take_pile":
            return _take_pile(state, seat, read_plays(given.get("plays")))
        case "lay":
            return _lay(state, seat, read_plays(given.get("plays")))
        case "undo":
            return _undo(state, seat)
        case "ask":
            return replace(state, turn=checks.check_ask(view(state, seat)), asker=seat)
        case "answer":
            return _answer(state, seat, read_flag(given, "yes"))
        case _:
            return _discard(state, seat, read_card(given.get("card")))


def _draw(state: State, seat: int) -> State:
    seen = view(state, seat)
    checks.check_draw(seen)
    return _lay_red_threes(_from_stock(replace(state, drawn=True), seat, seen.draw), seat)


def _take_pile(state: State, seat: int, plays: Plays) -> State:
    seen = view(state, seat)
    staged = checks.check_whole(seen, plays, taking=True)
    under = state.pile[-seen.pile_reach : -1]
    state = replace(
        state,
        hands=with_item(state.hands, seat, in_order(staged.hand + under)),
        sides=_with_books(state, seat, staged.books),
        pile=state.pile[: -seen.pile_reach],
        drawn=True,
        fresh=under,
    )
    return _lay_red_threes(state if state.hands[seat] else _run_out(state, seat), seat)


def _lay(state: State, seat: int, plays: Plays) -> State:
    staged = checks.check_whole(view(state, seat), plays)
    state = replace(
        state,
        hands=with_item(state.hands, seat, staged.hand),
        sides=_with_books(state, seat, staged.books),
        lays=(*state.lays, plays) if state.options.undo else (),
    )
    return state if staged.hand else _lay_red_threes(_run_out(state, seat), seat)


def _undo(state: State, seat: int) -> State:
    seen = view(state, seat)
    checks.check_undo(seen)
    books, hand = seen.books, seen.hand
    for play in reversed(state.lays[-1]):
        books, hand = take_back(books, play), hand + play.cards
    return replace(
        state,
        hands=with_item(state.hands, seat, in_order(hand)),
        sides=_with_books(state, seat, books),
        lays=state.lays[:-1],
        undos=state.undos + 1,
    )


def _answer(state: State, seat: int, yes: bool) -> State:
    return replace(state, turn=checks.check_answer(view(state, seat)), asker=None, answer=yes)


def _discard(state: State, seat: int, card: Card) -> State:
    hand = checks.check_discard(view(state, seat), card)
    state = replace(
        state,
        turn=(seat + 1) % len(state.hands),
        hands=with_item(state.hands, seat, hand),
        pile=(*state.pile, card),
        drawn=False,
        fresh=(),
        lays=(),
        undos=0,
        answer=None,
    )
    return state if hand else replace(_run_out(state, seat), fresh=())


def _run_out(state: State, seat: int) -> State:
    """An empty hand picks up the foot; an empty foot goes out.

    Keeping a discard has made sure that only a player who may go out can empty the foot.
    """
    foot = state.feet[seat]
    if not foot:
        return replace(_ended(state), went_out=seat)
    return replace(
        state,
        hands=with_item(state.hands, seat, foot),
        feet=with_item(state.feet, seat, ()),
        fresh=foot,
        lays=(),
    )


def _from_stock(state: State, seat: int, count: int) -> State:
    reserve = state.pile[:-1] if state.options.rebuild_stock else ()
    if len(state.stock) + len(reserve) < count:
        return _ended(state)
    if len(state.stock) < count:
        state = _rebuild_stock(state)
    drawn = state.stock[:count]
    return replace(
        state,
        hands=with_item(state.hands, seat, in_order(state.hands[seat] + drawn)),
        stock=state.stock[count:],
        fresh=state.fresh + drawn,
    )


def _rebuild_stock(state: State) -> State:
    number = state.rebuilds + 1
    stock = state.stock + shuffled(state.pile[:-1], state.seed, number)
    return replace(state, stock=stock, pile=state.pile[-1:], rebuilds=number)


def _lay_red_threes(state: State, seat: int) -> State:
    if not state.options.red_three_bonus:
        return state
    place = state.side_of(seat)
    while state.turn is not None and (three := _first_red_three(state.hands[seat])):
        side = state.sides[place]
        state = replace(
            state,
            hands=with_item(state.hands, seat, without(state.hands[seat], three)),
            sides=with_item(state.sides, place, Side(side.books, side.red_threes + three)),
        )
        state = _from_stock(state, seat, 1)
    return state


def _first_red_three(hand: Cards) -> Cards:
    return tuple([card for card in hand if card in RED_THREES][:1])


def _with_books(state: State, seat: int, books: Books) -> tuple[Side, ...]:
    place = state.side_of(seat)
    return with_item(state.sides, place, Side(books, state.sides[place].red_threes))


def _ended(state: State) -> State:
    return replace(state, turn=None, drawn=False, fresh=(), lays=(), undos=0, answer=None)
