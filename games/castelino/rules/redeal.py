"""Dealing anew all that a seat has not seen.

Everyone knows which cards went into a rebuilt stock. So each card belongs to a batch, the last
shuffle that it was in, and it is public how many of each batch a hand holds.
"""

from collections.abc import Sequence
from random import Random

from games.castelino.rules.checks import partners
from games.castelino.rules.state import HAND_SIZE, State, View
from games.rules.cards import DECK, Card, in_order
from games.rules.game import Json


def redeal(view: View, events: Sequence[Json], seed: str) -> State:
    discards, batches, slots = _follow(view, events)
    hands = [
        list(view.hand) if seat == view.seat else [owed] if owed else []
        for seat, owed in enumerate(view.owed)
    ]
    placed = {*discards, *(card for hand in hands for card in hand)}
    unseen = [card for card in DECK if card not in placed]
    if view.seat is not None:
        slots[view.seat] = []
    rng = Random(seed)
    rng.shuffle(unseen)
    debtors = [seat for seat, owed in enumerate(view.owed) if owed and seat != view.seat]
    paired = _pair_up(view, debtors, unseen, batches, slots)
    assert paired is not None, "Whoever took the open card could pair it."
    for seat, card in zip(debtors, paired, strict=True):
        hands[seat].append(card)
        slots[seat].remove(batches[card])
        unseen.remove(card)
    rng.shuffle(unseen)  # Else the unused partners would all lie late in the stock.
    for hand, wanted in zip(hands, slots, strict=True):
        for batch in wanted:
            hand.append(next(card for card in unseen if batches[card] == batch))
            unseen.remove(hand[-1])
    return State(
        options=view.options,
        seed=seed,
        number=view.number,
        turn=view.turn,
        hands=tuple(map(in_order, hands)),
        owed=view.owed,
        stock=tuple(unseen),
        discards=tuple(discards),
        rebuilds=view.rebuilds,
        declarer=view.declarer,
    )


def _follow(
    view: View, events: Sequence[Json]
) -> tuple[list[Card], dict[Card, int], list[list[int]]]:
    """The discards, each card's batch, and by seat the batch of each card that it holds unseen."""
    turns = [event for event in events if event["type"] == "turn"]
    discards = [(turns[0].get("taken") or turns[0]["covered"]) if turns else view.open_card]
    batches, batch = dict.fromkeys(DECK, 0), 0
    slots = [[0] * HAND_SIZE for _ in view.hand_sizes]
    owed: dict[int, Card] = {}
    for turn in turns:
        seat, shown = turn["seat"], owed.pop(turn["seat"], None)
        for card in turn["throw"]:
            if card != shown:
                slots[seat].remove(batches[card])
        if "taken" in turn:
            owed[seat] = discards.pop()
        discards += turn["throw"]
        if "rebuilt" in turn:
            batch += 1
            batches |= dict.fromkeys(discards[:-1], batch)
            del discards[:-1]
        if "taken" not in turn:
            slots[seat].append(batch)
    return discards, batches, slots


def _pair_up(
    view: View,
    debtors: list[int],
    unseen: list[Card],
    batches: dict[Card, int],
    slots: list[list[int]],
) -> list[Card] | None:
    """Give each seat that owes a pair a distinct matching card for its open card."""
    if not debtors:
        return []
    seat, *others = debtors
    for card in partners(view.options, str(view.owed[seat]), tuple(unseen)):
        if batches[card] in slots[seat]:
            left = [it for it in unseen if it != card]
            if (rest := _pair_up(view, others, left, batches, slots)) is not None:
                return [card, *rest]
    return None
