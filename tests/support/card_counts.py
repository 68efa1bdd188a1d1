"""Counting the cards of a finished round by eye, as someone at a real table does."""

from collections import Counter

from games.bots.levels import decide
from games.rules import progress
from games.rules.counter import Counted


def played_round(game, options, *, seats, number, totals, rng, first=0):
    seed = rng.randbytes(32).hex()
    state = progress.deal(
        game, options, seats=seats, number=number, first=first, seed=seed, totals=totals
    )
    while (seat := game.turn(state)) is not None:
        state = game.apply(state, decide(game, "easy", game.view(state, seat), [], rng).move)
    return state


def by_eye(game, state, way):
    """Only what the boxes ask for. It takes nothing from the product's scoring."""
    sides = game.sides(state.options, len(state.hands))
    if way.key == "score":
        return Counted(way.key, None, [{"score": it} for it in game.result(state).scores])
    look = {"hand-and-foot": _hand_and_foot, "castelino": _castelino}[game.key]
    seen = [look(state, side, seats) for side, seats in enumerate(sides)]
    ended_by = getattr(state, "went_out", getattr(state, "declarer", None))
    return Counted(way.key, ended_by, [{box.key: it[box.key] for box in way.boxes} for it in seen])


def _castelino(state, side, seats):
    return {"hand": sum(min("A23456789TJQK".index(it[0]) + 1, 10) for it in state.hands[side])}


def _hand_and_foot(state, side, seats):
    rules = state.options
    worth = {"X": 50, "A": 20, "2": 20, "8": rules.eight_points, "9": rules.nine_points}
    worth |= dict.fromkeys("4567", 5) | dict.fromkeys("TJQK", 10)
    seen = Counter(red_laid=len(state.sides[side].red_threes), cuts=len({*seats} & {*state.cut}))

    def count(where, card):
        seen.update({where: worth[card[0]], f"{where}_{worth[card[0]]}": 1})

    for book in state.sides[side].books:
        wilds, closed = sum(card[0] in "2X" for card in book.cards), len(book.cards) >= 7
        if closed:
            seen["wild" if wilds == len(book.cards) else "black" if wilds else "red"] += 1
            seen["sevens"] += book.rank == "7" and not wilds
        for place, card in enumerate(book.cards):
            if rules.saved_cards_score if place >= 7 else rules.closed_cards_score or not closed:
                count("laid", card)
    for card in (card for seat in seats for card in state.hands[seat] + state.feet[seat]):
        if card[0] == "3":
            seen["red_left" if card[1] in "HD" else "black_left"] += 1
        else:
            count("left", card)
    return seen
