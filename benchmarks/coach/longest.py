"""The processor time of reviews that have the most to do."""

from collections.abc import Iterator
from random import Random
from time import process_time

from games.bots.levels import decide
from games.coach.review import review_round
from games.rules import progress
from games.rules.game import AnyGame, IllegalMove, Json

SEED = "1" * 64
TABLES: dict[str, list[tuple[int, Json]]] = {
    "hand-and-foot": [
        (2, {"min_players": 2, "extra_decks": 2, "jokers": 4, "stack_size": 7}),
        (8, {"extra_decks": 2, "jokers": 4, "red_needed": 5, "black_needed": 5}),
    ],
    "castelino": [
        (2, {"pair_by_value": False, "max_throw": 4, "penalty": 200}),
        (8, {"penalty": 200, "tie_catches": True}),
    ],
}


def seconds(game: AnyGame) -> Iterator[tuple[str, float]]:
    """The smallest and largest tables, with `easy`'s play and with play that never ends a round."""
    for seats, rules in TABLES[game.key]:
        options = game.load_options(rules)
        deal = {"seats": seats, "number": 0, "first": 0, "seed": SEED, "totals": ()}
        for stalling in (False, True):
            moves = list(_moves(game, progress.deal(game, options, **deal), stalling=stalling))
            started = process_time()
            review_round(game, options, **deal, moves=moves, seat=0)
            yield f"{seats} seats, {len(moves)} moves", round(process_time() - started, 2)


def _moves(game: AnyGame, state: object, *, stalling: bool) -> Iterator[Json]:
    events: list[Json] = []
    rng = Random(0)
    while (seat := game.turn(state)) is not None:
        view, before = game.view(state, seat), game.view(state, None)
        idle = _idle(game, state, seat, rng.choice(view.hand)) if stalling else None
        move = idle or decide(game, "easy", view, events, rng).move
        state = game.apply(state, move)
        events.append(game.event(before, move, game.view(state, None)))
        yield move


def _idle(game: AnyGame, state: object, seat: int, card: str) -> Json | None:
    """Drawing and throwing a card, if that is legal."""
    throws = {"type": "turn", "throw": [card], "take": "stock"}
    for move in ({"type": "draw"}, {"type": "discard", "card": card}, throws):
        try:
            game.apply(state, {"seat": seat, **move})
        except IllegalMove:
            continue
        return {"seat": seat, **move}
    return None
